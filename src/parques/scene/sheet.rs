//! Which rules Parqués's sheet has, and their diagrams. The words are in `sheet.ftl`.

use crate::game::scene::{Figure, Point, Scene};
use crate::game::{Diagram, Sheet};
use crate::language::{Language, say};
use crate::options::Settings;
use crate::parques::board::Board;
use crate::parques::position::Turn;
use crate::parques::rules::{
    Finish, FreeWith, FreeingDoubles, Leaving, MissedCapture, OneDie, RollAgain, Rules, ThreeDoubles,
};

pub(super) fn sheet(settings: &Settings, board: &Board, language: Language) -> Sheet {
    let mut sheet = Sheet::new(settings, language);
    let colour = |seat| language.seat(board.colour(seat));
    let exit =
        |seat| say!(language, "parques-sheet-exit", colour = colour(seat), square = board.last_track_square(seat));
    let pair =
        |seat| say!(language, "parques-sheet-pair", one = colour(seat), other = colour(seat + board.seats().len() / 2));
    sheet.define("table", language.list(board.seats().map(colour)));
    sheet.define("exits", language.list(board.seats().map(exit)));
    sheet.define("pairs", language.list((0..board.seats().len() / 2).map(pair)));
    // A lone token has no other to share the dice with.
    let has_two = board.seats().any(|seat| board.tokens(seat) > 1);
    let colours = Colours { own: board.colour(0), rival: board.colour(1) };

    aim_and_setup(&mut sheet, &board.rules);
    turn(&mut sheet, &board.rules);
    jail(&mut sheet, &board.rules, has_two);
    moving(&mut sheet, &board.rules, has_two, colours);
    capturing(&mut sheet, &board.rules, colours);
    sheet
}

fn aim_and_setup(sheet: &mut Sheet, rules: &Rules) {
    sheet.heading("sheet-winning");
    sheet.rule("parques-rule-win").explains(&["win"]);
    if rules.teams {
        sheet.rule("parques-rule-partners");
        sheet.rule("parques-rule-once-home");
    }
    if rules.finish == Finish::Places {
        sheet.rule("parques-rule-places");
    }

    sheet.heading("sheet-setup");
    sheet.rule("parques-rule-table");
    sheet.rule("parques-rule-setup").explains(&["setup"]);
    sheet.rule("parques-rule-first").explains(&["first-player"]);
    if rules.head_start > 0 {
        sheet.rule("parques-rule-head-start");
    }
}

fn turn(sheet: &mut Sheet, rules: &Rules) {
    sheet.heading("sheet-turn");
    sheet.rule("parques-rule-turn").explains(&["turn"]);
    if rules.one_die != OneDie::Off {
        sheet.rule("parques-rule-one-die").explains(&["one-die"]);
    }
    sheet.rule("parques-rule-extra-roll");
    if rules.roll_again != RollAgain::Off {
        sheet.rule("parques-rule-earned-roll");
    }
    if rules.three_doubles != ThreeDoubles::Nothing {
        sheet.rule("parques-rule-three-doubles").explains(&["three-doubles"]);
        if rules.freeing_doubles == FreeingDoubles::Uncounted {
            sheet.rule("parques-rule-freeing-doubles").explains(&["freeing-doubles"]);
        }
    }
    sheet.rule("parques-rule-clock");
}

fn jail(sheet: &mut Sheet, rules: &Rules, has_two: bool) {
    sheet.heading("parques-sheet-jail");
    sheet.rule("parques-rule-free").explains(&["release", "five"]);
    if has_two {
        match rules.free_with {
            FreeWith::Double => sheet.rule("parques-rule-release"),
            _ => sheet.rule("parques-rule-release-by-five"),
        };
    }
    sheet.rule("parques-rule-leaving").explains(&["release"]);
    sheet.rule("parques-rule-spare-die").explains(&["spare-die"]);
    sheet.rule("parques-rule-jail-tries");
}

fn moving(sheet: &mut Sheet, rules: &Rules, has_two: bool, Colours { own, rival }: Colours) {
    sheet.heading("parques-sheet-moving");
    sheet.rule("parques-rule-way");
    let sum = Strip::after(3, 2).token(own, 0).hop(0, 5);
    if has_two {
        let split = Strip::after(3, 2).token(own, 0).token(own, 4).hop(0, 3).hop(4, 6);
        sheet.rule("parques-rule-move").explains(&["move"]).shows(diagram([sum, split]));
    } else {
        sheet.rule("parques-rule-move-alone").explains(&["move"]).shows(diagram([sum]));
    }
    if has_two && !rules.split_doubles {
        sheet.rule("parques-rule-whole-double").explains(&["whole-double"]);
    }
    sheet.rule("parques-rule-use-both").explains(&["use-both"]);
    if has_two && rules.blockades {
        let barred = Strip::after(3, 2).token(own, 0).token(rival, 3).token("pile-2", 3).hop(0, 5).token("cross", 5);
        sheet.rule("parques-rule-blockade").explains(&["blockade"]).shows(diagram([barred]));
    } else {
        sheet.rule("parques-rule-passing");
    }
    if rules.bounce {
        let bounce = Strip::after(4, 3).token("home-square", 6).token(own, 1).hop(1, 6).hop(6, 4);
        sheet.rule("parques-rule-bounce").explains(&["exact"]).shows(diagram([bounce]));
    } else {
        sheet.rule("parques-rule-exact").explains(&["exact"]);
    }
}

fn capturing(sheet: &mut Sheet, rules: &Rules, Colours { own, rival }: Colours) {
    sheet.heading("parques-sheet-capturing");
    let capture =
        |square| Strip::after(3, 2).token(own, 0).token(rival, square).token("small-burst", square).hop(0, square);
    sheet.rule("parques-rule-capture").shows(diagram([capture(5)]));
    sheet.rule("parques-rule-safe");
    if rules.exit_capture {
        sheet.rule("parques-rule-exit-capture");
    }
    if rules.stopover {
        sheet.rule("parques-rule-stopover").explains(&["stopover"]).shows(diagram([capture(3).hop(3, 5)]));
    }
    if rules.lone_capture {
        sheet.rule("parques-rule-lone-capture").shows(diagram([capture(3)]));
    }
    if rules.capture_bonus {
        sheet.rule("parques-rule-bonus").explains(&["bonus"]);
    }
    let missed = sheet.rule("parques-rule-missed-capture").explains(&["missed-capture"]);
    if rules.missed_capture == MissedCapture::Huff {
        missed.shows(diagram([Strip::after(3, 2).token(own, 5).token("mark", 5).token(rival, 3).hop(0, 5)]));
    }
    if rules.missed_capture == MissedCapture::Huff || rules.leaving == Leaving::Huff {
        sheet.rule("parques-rule-huff").explains(&["huff"]);
    }
}

pub(super) fn remarks(turn: &Turn, board: &Board, language: Language) -> Vec<String> {
    let remarks = [
        (turn.failed > 0).then(|| say!(language, "parques-remark-failed", tries = turn.failed)),
        (turn.doubles > 0).then(|| say!(language, "parques-remark-doubles", doubles = turn.doubles)),
        turn.last.map(|last| say!(language, "parques-remark-last", square = last.to_string())),
        turn.roll.map(|_| say!(language, "parques-remark-rolled")),
        turn.bonus.then(|| say!(language, "parques-remark-bonus")),
        turn.ask.map(|seat| say!(language, "parques-remark-asked", colour = language.seat(board.colour(seat)))),
    ];
    remarks.into_iter().flatten().collect()
}

/// The tokens of the diagrams.
#[derive(Clone, Copy)]
struct Colours {
    own: &'static str,
    rival: &'static str,
}

/// A roll, and what it does on a few squares of the way.
struct Strip(Scene);

impl Strip {
    const SQUARES: i32 = 7;
    const PITCH: i32 = 44;
    const HEIGHT: i32 = 84;

    /// The dice take the room of two squares on the left.
    fn centre(square: i32) -> Point {
        Point(Strip::PITCH * (square - 2), 16)
    }

    fn after(high: u8, low: u8) -> Strip {
        let die = |pips, square| Figure::new(format!("outlined-die pips-{pips}"), Strip::centre(square).shifted(-3, 0));
        let squares = (0..Strip::SQUARES).map(|square| Figure::new("square", Strip::centre(square)));
        Strip(Scene { props: [die(high, -2), die(low, -1)].into_iter().chain(squares).collect(), ..Scene::default() })
    }

    fn token(mut self, look: &str, square: i32) -> Strip {
        self.0.props.push(Figure::new(look, Strip::centre(square)));
        self
    }

    fn hop(mut self, from: i32, to: i32) -> Strip {
        let [from, to] = [from, to].map(|square| Strip::centre(square).shifted(0, -22));
        self.0.trails.push(vec![from, Point(from.0.midpoint(to.0), from.1 - 50), to]);
        self
    }
}

/// Strips, one below another.
fn diagram<const STRIPS: usize>(strips: [Strip; STRIPS]) -> Diagram {
    let reach = Point(Strip::PITCH * (Strip::SQUARES + 2) / 2 + 4, Strip::HEIGHT * STRIPS as i32 / 2);
    let mut scene = Scene::default();
    for (row, Strip(strip)) in (0..).zip(strips) {
        let lower = |point: Point| point.shifted(0, Strip::HEIGHT * row + Strip::HEIGHT / 2 - reach.1);
        scene.props.extend(strip.props.into_iter().map(|figure| Figure { at: lower(figure.at), ..figure }));
        scene.trails.extend(strip.trails.into_iter().map(|trail| trail.into_iter().map(lower).collect()));
    }
    Diagram { reach, scene }
}
