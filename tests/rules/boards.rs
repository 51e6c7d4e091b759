//! The typed views of the boards, as a program outside the crate sees them.

use fairboard::game::{Game, Notation, Outcome};
use fairboard::parques::{Parques, Place, Roll};
use fairboard::parquet::{Cell, Colour, Half, Parquet, Square};
use libtest_mimic::Trial;

use crate::case;

pub(crate) fn cases() -> Vec<Trial> {
    vec![
        case("boards::parquet::the_setup_is_that_of_the_rules_page", parquet_setup),
        case("boards::parquet::half_a_turn_and_the_end", parquet_turn),
        case("boards::parques::tokens_marks_and_the_turn", parques),
    ]
}

fn square(file: i8, rank: i8) -> Square {
    Square::new(file, rank).unwrap()
}

fn parquet_setup() {
    let game = Parquet::default();
    let board = game.board(&game.start(0));
    let letter = |square| match board.cell(square).unwrap() {
        Cell::Tile => '.',
        Cell::Void => '_',
        Cell::Piece(Colour::Blue) => 'b',
        Cell::Piece(Colour::Yellow) => 'y',
    };
    let from_a1 = [".bb...", "bb.._.", "b.._..", ".._..y", "._..yy", "...yy."];
    assert_eq!(board.squares().map(letter).collect::<String>(), from_a1.concat());
    assert_eq!(board.size(), 6);
    assert_eq!(board.cell(square(6, 0)), None);
}

fn parquet_turn() {
    let game = Parquet::new(&[("size", "4"), ("piece-rows", "1"), ("stack", "2")]).unwrap();
    let play = |state, action| game.play(&state, game.read_action(action).unwrap()).unwrap();
    let slid = play(game.read_position("y.../._b./.y_./.... turn=blue stacks=1,0").unwrap(), "c1~c2");
    let board = game.board(&slid);
    let turn = board.turn().unwrap();
    assert_eq!((turn.colour, turn.done), (Colour::Blue, Some(Half::Tile)));
    assert_eq!((turn.last_slide, turn.last_move), (Some((square(2, 0), square(2, 1))), [None, None]));
    assert_eq!((Colour::BOTH.map(|colour| board.stack(colour)), board.outcome()), ([1, 0], None));

    let board = game.board(&play(slid, "c3-d4"));
    assert_eq!((board.turn(), board.outcome()), (None, Some(Outcome::win(Colour::Blue.seat()))));
    assert_eq!((board.stack(Colour::Blue), board.cell(square(3, 3))), (2, Some(Cell::Tile)));
}

fn parques() {
    let game = Parques::new(&[("players", "2"), ("tokens", "3")]).unwrap();
    let board = |position| game.board(&game.read_position(position).unwrap());

    let asking = board("red=h3,12*,jail yellow=40,40,home turn=red doubles=1 last=h3 ask=yellow");
    let tokens = |seat| Vec::from_iter(asking.tokens(seat).iter().map(|token| (token.place, token.marked)));
    assert_eq!(tokens(0), [(Place::Jail, false), (Place::Track(12), true), (Place::Row(3), false)]);
    assert_eq!(tokens(1), [(Place::Track(40), false), (Place::Track(40), false), (Place::Home, false)]);
    assert_eq!((asking.seats(), tokens(2), tokens(99), asking.winner()), (2, vec![], vec![], None));
    let turn = asking.turn().unwrap();
    assert_eq!((turn.seat, turn.doubles, turn.last, turn.roll, turn.ask), (0, 1, Some(Place::Row(3)), None, Some(1)));

    let turn = board("red=1,2,3 yellow=jail,jail,jail turn=yellow failed=2 roll=2-5").turn().unwrap();
    assert_eq!((turn.seat, turn.failed, turn.roll), (1, 2, Some(Roll::Two(5, 2))));

    let over = board("red=1,2,3 yellow=home,home,home winner=yellow");
    assert_eq!((over.turn(), over.winner()), (None, Some(1)));
}
