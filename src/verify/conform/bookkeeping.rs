//! The disagreements that come only of how an engine keeps the fields of a position.

use std::collections::{BTreeMap, BTreeSet};

use super::ignore::without;
use super::oracle::Oracle;
use super::reply::Reply;
use super::signature::{Projection, Signature, name_of};

/// An engine is taken not to keep a field once so many of its answers should have had it, and none has.
const MISSED: usize = 10;

/// For each wrong reply, the fields that explain it: ignoring them would make it right. `right` are the positions that
/// were answered rightly.
pub(super) fn fields_at_fault(
    oracle: &dyn Oracle,
    ignored: &[String],
    wrong: &[(String, &Reply)],
    right: &[String],
) -> Vec<Vec<String>> {
    let seats = oracle.seats();
    let signatures = |position: &str, reply: &Reply, ignored: &[String]| {
        let answers = [oracle.canonical(reply)?, oracle.answer(position)?];
        Some(answers.map(|answer| Signature::new(&answer, reply.is_named(), Projection { seats: &seats, ignored })))
    };
    let pairs: Vec<Option<[Signature; 2]>> =
        wrong.iter().map(|(position, reply)| signatures(position, reply, ignored)).collect();
    let setup = oracle.setup();
    let is_optional = |name: &String| name != "winner" && setup.split(' ').all(|word| name_of(word) != Some(name));
    let mut missed = BTreeMap::<&String, usize>::new();
    for name in pairs.iter().flatten().flat_map(|[_, due]| due.field_names()) {
        *missed.entry(name).or_default() += 1;
    }
    missed.retain(|name, &mut count| count >= MISSED && pairs.iter().flatten().all(|[said, _]| !said.has_field(name)));
    for position in right {
        if missed.is_empty() {
            break;
        }
        let Some(answer) = oracle.answer(position) else { continue };
        let written: Vec<&str> =
            answer.results.iter().flat_map(|(_, after)| after.split(' ')).filter_map(name_of).collect();
        missed.retain(|name, _| !written.contains(&name.as_str()));
    }
    let unkept: Vec<String> = missed.into_keys().filter(|name| is_optional(name)).cloned().collect();

    let at_fault = |((position, reply), pair): (&(String, &Reply), &Option<[Signature; 2]>)| {
        let [said, due] = pair.as_ref()?;
        if said.distance(due) <= Signature::FIELDS {
            let mut fields: Vec<String> = said.other_fields(due).cloned().collect();
            fields.sort();
            return fields.iter().all(is_optional).then_some(fields);
        }
        // An engine that does not keep a field cannot play by it either.
        let in_question = |name: &&String| position.split(' ').any(|word| name_of(word) == Some(name));
        let unread: Vec<String> = unkept.iter().filter(in_question).cloned().collect();
        let [said, due] = signatures(&without(position, &unread), reply, &[ignored, &unkept].concat())?;
        (said.distance(&due) == 0).then_some(unread)
    };
    let faults: Vec<Vec<String>> = wrong.iter().zip(&pairs).map(|case| at_fault(case).unwrap_or_default()).collect();
    // Fields that go wrong together are one matter, even where a position has only some of them.
    let kinds = BTreeSet::from_iter(&faults);
    let widest = |fields: &Vec<String>| {
        let wider = kinds.iter().filter(|wider| !fields.is_empty() && fields.iter().all(|field| wider.contains(field)));
        wider.max_by_key(|wider| wider.len()).map(|&wider| wider.clone()).unwrap_or_default()
    };
    faults.iter().map(widest).collect()
}
