//! What a study is about to play.

use crate::balance::{Level, Plan};
use crate::text::counted;

/// The plan, for a reader.
pub(crate) fn describe_plan(plan: &Plan) -> String {
    let levels: Vec<String> = plan.levels.iter().map(Level::to_string).collect();
    let kind = |index: usize| if plan.repair && index > 0 { "may try" } else { "variant" };
    let variants: String = plan
        .variants
        .iter()
        .enumerate()
        .map(|(index, variant)| format!("  {}  {}\n", kind(index), variant.name))
        .collect();
    let skipped: String = plan.skipped.iter().map(|(name, reason)| format!("  skipped  {name}: {reason}\n")).collect();
    let confirmations = plan.contested_baselines().count() as u64;
    let mut then = Vec::new();
    if !plan.restricted.is_empty() {
        then.push(format!("{}, at {}", counted(plan.restricted.len() as u64, "restriction"), plan.strongest().agent));
    }
    if plan.repair {
        then.push("if it is not fair, a screening of the changes, and a study of the best three".to_owned());
    } else if plan.opening_games() > 0 {
        then.push(format!(
            "every first turn, at {} ({})",
            plan.strongest().agent,
            counted(plan.opening_games(), "game")
        ));
    }
    if confirmations > 0 {
        let what =
            if plan.auto { "a confirmation of any change".to_owned() } else { counted(confirmations, "confirmation") };
        then.push(format!("{what} on fresh seeds, at {}", plan.confirmation));
    }
    let then: String = then.iter().map(|step| format!("  then     {step}\n")).collect();
    let planned: u64 = plan.jobs().iter().map(|job| job.games).sum();
    let games = match plan.budget {
        Some(budget) => format!("until settled, in at most {}", counted(budget, "game")),
        None if plan.auto => "until settled".to_owned(),
        None => counted(planned + confirmations * plan.confirmation.games + plan.opening_games(), "game"),
    };
    let games = games + &plan.precision.map(|it| format!(", to ± {} points", it * 1e6 / 1e4)).unwrap_or_default();
    format!("{}: {games}, seed {}\n{variants}{skipped}  levels   {}\n{then}", plan.title, plan.seed, levels.join(", "))
}
