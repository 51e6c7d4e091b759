//! A repair is a study whose variants are generated. `docs/repair.md` gives the method.
//!
//! Its baseline is studied first. If that needs a repair, the candidates are screened in rounds, the finalists are
//! studied in full, and the preferred one must stand up to trials and to fresh learners, or give way to the next.

mod burden;
mod candidates;
mod choice;
mod screening;
mod stages;

pub(super) use screening::FINALISTS;
pub(crate) use screening::Screened;
