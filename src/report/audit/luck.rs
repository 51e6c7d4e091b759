//! The luck that each player had. Most of it is noise, so no order and no figure sets one player above another.

use std::cmp::Reverse;

use super::unusual::{badge, confidence};
use crate::language::{Language, say};
use crate::report::document::{Block, TextTable};
use crate::report::figures::Written;
use crate::report::line::{Line, phrase};
use crate::stats::{Confidence, Share};
use crate::text::{Format, fold};
use crate::verify::logs::Player;

/// The most players that are listed.
const LISTED: usize = 2000;

pub(super) fn blocks<'a>(language: Language, players: impl Iterator<Item = &'a Player>) -> Vec<Block> {
    let mut players: Vec<&Player> = players.filter(|player| player.luck.rolls > 0).collect();
    if players.is_empty() {
        return Vec::new();
    }
    let confidence = confidence(players.len());
    let unlisted = players.len().saturating_sub(LISTED);
    players.sort_by_key(|player| (player.luck.total(confidence).covers(0.0), Reverse(player.games)));
    players.truncate(LISTED);
    players.sort_by_cached_key(|player| fold(&player.name));

    let header = vec![
        say!(language, "audit-table-player"),
        say!(language, "audit-table-luck"),
        say!(language, "audit-table-wins"),
        say!(language, "audit-doubles"),
    ];
    let rows = players.iter().map(|player| row(language, player, confidence)).collect();
    let mut blocks = vec![Block::Paragraph(phrase!(language, "audit-luck")), Block::Table(TextTable { header, rows })];
    if unlisted > 0 {
        blocks.push(Block::Paragraph(phrase!(language, "audit-luck-more", count = unlisted)));
    }
    blocks
}

fn row(
    language: Language,
    Player { name, is_colour, games, wins, luck }: &Player,
    confidence: Confidence,
) -> Vec<Line> {
    let name = if *is_colour { language.seat(name) } else { name.clone() };
    let total = luck.total(confidence);
    let total = if total.covers(0.0) {
        badge(language, false)
    } else {
        let figure = language.signed(total.value, 1);
        Line::joined([figure.into(), badge(language, true)], " ")
    };
    let doubles = Share { count: luck.doubles, of: luck.pairs.max(1) }.interval(confidence);
    vec![
        name.into(),
        total,
        Line::from(language.number(*wins as f64, 0)).aside(say!(language, "table-in-games", games = *games)),
        Written::new(language, Format::Percent(1), doubles).line(),
    ]
}
