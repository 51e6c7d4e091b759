//! Finding circles of imports between source files.

use std::collections::{BTreeMap, BTreeSet};

/// A module's path from the crate's root, or a path as the source writes it.
type Names = Vec<String>;

/// A path that a file mentions.
struct Mention {
    path: Names,
    /// The name that it brings into the file, if it is in a `use`.
    binding: Option<String>,
    /// Whether it is only passed on, by a `pub use` of something that the file itself never names.
    is_passed_on: bool,
}

/// What each file of a crate mentions.
#[derive(Default)]
pub(crate) struct Imports(BTreeMap<Names, Vec<Mention>>);

impl Imports {
    /// Adds the file of a module like `sim::store`.
    pub(crate) fn add(&mut self, module: &str, code: &str) {
        let names = module.split("::").filter(|name| !name.is_empty()).map(str::to_owned);
        self.0.insert(names.collect(), mentions(&tokens(code)));
    }

    /// Each largest set of files that all import one another, directly or not.
    pub(crate) fn circles(&self) -> BTreeSet<Vec<String>> {
        let direct: BTreeMap<&Names, BTreeSet<Names>> = self.0.keys().map(|file| (file, self.used_by(file))).collect();
        let reach = |file: &Names| {
            let mut reached = BTreeSet::new();
            let mut ahead = Vec::from_iter(&direct[file]);
            while let Some(next) = ahead.pop() {
                if reached.insert(next) {
                    ahead.extend(&direct[next]);
                }
            }
            reached
        };
        let reached: BTreeMap<&Names, BTreeSet<&Names>> = self.0.keys().map(|file| (file, reach(file))).collect();
        let circle = |file: &Names| {
            let others = reached[file].iter().filter(|&&other| reached[other].contains(file));
            others.map(|other| other.join("::")).collect::<Vec<_>>()
        };
        self.0.keys().map(circle).filter(|circle| !circle.is_empty()).collect()
    }

    fn used_by(&self, file: &Names) -> BTreeSet<Names> {
        let used = self.0[file].iter().filter(|mention| !mention.is_passed_on);
        used.filter_map(|mention| self.definer(file, &mention.path)).filter(|other| other != file).collect()
    }

    /// The file that defines what a path in `file` names, through any re-exports. `None` if it is not in the crate.
    fn definer(&self, file: &Names, path: &[String]) -> Option<Names> {
        let mut module = file.clone();
        for (at, name) in path.iter().enumerate() {
            let child = [&module[..], std::slice::from_ref(name)].concat();
            match name.as_str() {
                "crate" => module.clear(),
                "super" => drop(module.pop()),
                "self" => {}
                // A function may share its name with the module that it comes from, and is then what a path ends in.
                _ if self.0.contains_key(&child) && (at + 1 < path.len() || self.import(&module, name).is_none()) => {
                    module = child;
                }
                _ if at == 0 => return None,
                _ => return self.import(&module, name).map_or(Some(module.clone()), |it| self.definer(&module, it)),
            }
        }
        Some(module).filter(|module| self.0.contains_key(module))
    }

    /// The path by which a file imports a name.
    fn import(&self, file: &Names, name: &str) -> Option<&Names> {
        let mention = self.0.get(file)?.iter().find(|mention| mention.binding.as_deref() == Some(name))?;
        Some(&mention.path).filter(|path| path.len() > 1)
    }
}

/// The words and signs of some code, without its comments, strings and unit tests.
fn tokens(code: &str) -> Vec<&str> {
    let is_word = |c: char| c.is_alphanumeric() || c == '_' || c == '$';
    let mut rest = code.split("#[cfg(test)]\nmod tests {").next().unwrap().trim_start();
    let mut tokens = Vec::new();
    while let Some(first) = rest.chars().next() {
        let through = |from: usize, end: &str| rest[from..].find(end).map_or(rest.len(), |at| from + at + end.len());
        let length = match first {
            '/' if rest.starts_with("//") => through(0, "\n"),
            ':' if rest.starts_with("::") => 2,
            '\'' if rest.starts_with("'\"'") => 3,
            '\'' if rest.starts_with("'\\") => through(3, "'"),
            'r' if rest[1..].trim_start_matches('#').starts_with('"') => {
                let opening = through(0, "\"");
                through(opening, &format!("\"{}", &rest[1..opening - 1]))
            }
            '"' => {
                let mut escaped = false;
                let closes = |c: char| {
                    let is_end = c == '"' && !escaped;
                    escaped = c == '\\' && !escaped;
                    is_end
                };
                2 + rest[1..].find(closes).expect("a string ends")
            }
            _ if is_word(first) => rest.find(|c| !is_word(c)).unwrap_or(rest.len()),
            _ => first.len_utf8(),
        };
        tokens.extend(Some(&rest[..length]).filter(|token| !token.starts_with("//")));
        rest = rest[length..].trim_start();
    }
    tokens
}

fn mentions(tokens: &[&str]) -> Vec<Mention> {
    let mut mentions = Vec::new();
    let mut public = Vec::new();
    let mut named = BTreeSet::new();
    let mut at = 0;
    while at < tokens.len() {
        if tokens[at..].starts_with(&["pub", "(", "in"]) {
            // This path says who may see an item, and imports nothing.
            at += tokens[at..].iter().position(|&token| token == ")").unwrap();
        } else if tokens[at] == "use" && tokens[at + 1] != "<" {
            let is_public = at > 0 && ["pub", ")"].contains(&tokens[at - 1]);
            at += 1;
            read_paths(tokens, &mut at, Vec::new(), true, if is_public { &mut public } else { &mut mentions });
        } else {
            named.extend((at == 0 || !["mod", "."].contains(&tokens[at - 1])).then_some(tokens[at]));
            if tokens.get(at + 1) == Some(&"::") {
                read_paths(tokens, &mut at, Vec::new(), false, &mut mentions);
            } else {
                at += 1;
            }
        }
    }
    for mention in &mut public {
        mention.is_passed_on = !mention.binding.as_deref().is_some_and(|name| named.contains(name));
    }
    mentions.into_iter().chain(public).collect()
}

/// Reads a path like `a::b`, or a tree of them like `a::{b, c::d as e}`.
fn read_paths(tokens: &[&str], at: &mut usize, mut path: Names, in_use: bool, found: &mut Vec<Mention>) {
    while tokens[*at] != "{" {
        path.push(tokens[*at].to_owned());
        *at += 1;
        if tokens[*at] != "::" {
            let name = if in_use && tokens[*at] == "as" {
                *at += 2;
                tokens[*at - 1].to_owned()
            } else {
                path[path.len() - 1].clone()
            };
            return found.push(Mention { path, binding: in_use.then_some(name), is_passed_on: false });
        }
        *at += 1;
    }
    *at += 1;
    while tokens[*at] != "}" {
        read_paths(tokens, at, path.clone(), in_use, found);
        *at += usize::from(tokens[*at] == ",");
    }
    *at += 1;
}

#[test]
fn a_circle_is_found_through_re_exports_and_not_in_comments_or_strings() {
    let circles = |parent: &str, low: &str| {
        let mut imports = Imports::default();
        imports.add("m", &format!("mod high; mod low; pub(crate) use high::{{High as Top, high}}; {parent}"));
        imports.add("m::high", "use super::low::Low; pub struct High(Low); pub fn high() {}");
        imports.add("m::low", low);
        imports.circles().into_iter().map(|circle| circle.join(" ")).collect::<Vec<_>>()
    };
    for upwards in
        ["use super::Top;", "use super::high;", "use crate::m::{high::High};", "fn f() { super::Top::new(); }"]
    {
        assert_eq!(circles("", upwards), ["m::high m::low"], "{upwards}");
    }
    assert_eq!(circles("const LIMIT: u8 = 1; fn f(_: Top) {}", "use super::LIMIT;"), ["m m::high m::low"]);
    let harmless = "// super::Top\nconst A: [&str; 2] = [\"\\\" super::Top\", r#\"\" super::Top\"#]; use super::LIMIT;";
    assert!(circles("const LIMIT: u8 = 1;", harmless).is_empty());
    assert!(circles("fn f(_: Top) {}", "pub(in crate::m) struct Low;").is_empty());
}
