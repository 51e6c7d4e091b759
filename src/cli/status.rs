//! Exit statuses.

/// How a command ended. Any error that it returns instead is bad usage or input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Status {
    Done = 0,
    CheckFailed = 1,
    BadInput = 2,
    EngineBroke = 3,
    Interrupted = 130,
}
