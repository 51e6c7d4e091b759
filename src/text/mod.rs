//! Reading text as people really write and save it.

mod csv;
mod decode;
mod excerpt;
mod fields;
mod lines;
mod numbers;
mod plain;
mod search;
mod source;

pub(crate) use csv::Csv;
pub(crate) use decode::decode;
pub(crate) use fields::{Fields, tidy};
pub(crate) use lines::Lines;
pub(crate) use numbers::{Format, Locale, counted, thousands};
pub(crate) use plain::{
    capitalised, fit_for_markup, fold, inert_cell, is_missing, number, quote, require, shell_word, tighten, typed,
    unknown,
};
pub(crate) use source::{Source, SourceError};
