//! Reading text as people really write and save it.

mod excerpt;
mod fields;
mod plain;
mod search;
mod source;

pub(crate) use fields::Fields;
pub(crate) use plain::{
    counted, fit_for_markup, fold, inert_cell, is_missing, number, quote, require, shell_word, thousands, tighten,
    typed, unknown,
};
pub(crate) use source::{Source, SourceError, decode};
