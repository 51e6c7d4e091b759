//! Writing files: each appears whole or not at all, and none that is a user's is lost.

mod file;
mod folder;
mod unnamed;

pub(crate) use file::{Output, OutputError, destination, is_stdout, is_stream, print, reader_left};
pub(crate) use folder::Folder;
