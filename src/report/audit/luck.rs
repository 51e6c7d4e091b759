//! The luck that each player had.

use super::writer::{Writer, confidence};
use crate::language::say;
use crate::report::document::{Block, TextTable};
use crate::report::line::{Line, phrase};
use crate::verify::logs::Player;

/// The most players that are listed.
const LISTED: usize = 2000;

/// `players` has those with the most games first.
pub(super) fn blocks(writer: Writer, players: &[&Player]) -> Vec<Block> {
    let language = writer.0;
    let signed = |wins: f64| format!("{}{}", if wins >= 0.05 { "+" } else { "" }, language.number(wins, 1));
    let row = |Player { name, is_colour, games, wins, fortune }: &Player| {
        let luck = fortune.luck(confidence(players.len()));
        let name = if *is_colour { language.seat(name) } else { name.clone() };
        let doubles = writer.percent(fortune.doubles as f64 / fortune.rolls as f64);
        vec![
            name.into(),
            Line::joined([signed(luck.value).into(), writer.badge(!luck.covers(0.0))], " "),
            writer.count(*wins).aside(say!(language, "table-in-games", games = *games)),
            Line::from(doubles).aside(say!(language, "audit-rolls", rolls = fortune.rolls)),
        ]
    };
    let header = vec![
        say!(language, "audit-table-player"),
        say!(language, "audit-table-luck"),
        say!(language, "audit-table-wins"),
        say!(language, "audit-doubles"),
    ];
    let table = TextTable { header, rows: players.iter().take(LISTED).map(|player| row(player)).collect() };
    let mut blocks = vec![Block::Paragraph(phrase!(language, "audit-luck")), Block::Table(table)];
    blocks.extend(
        (players.len() > LISTED)
            .then(|| Block::Paragraph(phrase!(language, "audit-luck-more", count = players.len() - LISTED))),
    );
    if players.is_empty() { Vec::new() } else { blocks }
}
