//! Running the binary in a folder of its own, and comparing what it prints with `snapshots/`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub(crate) const BINARY: &str = env!("CARGO_BIN_EXE_fairboard");
pub(crate) const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// An empty folder in which to run commands.
pub(crate) struct Sandbox {
    folder: tempfile::TempDir,
    program: PathBuf,
    /// Apart from the folder, whose files some tests compare.
    pub(crate) cache: tempfile::TempDir,
}

/// What a command printed, and how it ended.
#[derive(Debug)]
pub(crate) struct Ran {
    pub(crate) status: i32,
    pub(crate) out: String,
    pub(crate) err: String,
}

impl Sandbox {
    pub(crate) fn new() -> Sandbox {
        Sandbox::with_program(BINARY)
    }

    pub(crate) fn with_program(program: impl Into<PathBuf>) -> Sandbox {
        Sandbox { folder: tempfile::tempdir().unwrap(), program: program.into(), cache: tempfile::tempdir().unwrap() }
    }

    /// A sandbox with a copy of a folder of `tests/data/stored`.
    pub(crate) fn with_stored(folder: &str) -> Sandbox {
        let sandbox = Sandbox::new();
        copy_folder(&Path::new(ROOT).join("tests/data/stored").join(folder), &sandbox.path(""));
        sandbox
    }

    pub(crate) fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.folder.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    /// The binary with these arguments, which are split at spaces except between single quotes.
    pub(crate) fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(&self.program);
        for (index, piece) in arguments.split('\'').enumerate() {
            command.args(if index % 2 == 1 { vec![piece] } else { piece.split_whitespace().collect() });
        }
        command.current_dir(self.folder.path()).env("NO_COLOR", "1").env("COLUMNS", "120");
        command.env("FAIRBOARD_CACHE", self.cache.path());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub(crate) fn run(&self, arguments: &str) -> Ran {
        self.feed(arguments, "")
    }

    /// Runs a command with this as its standard input.
    pub(crate) fn feed(&self, arguments: &str, input: impl AsRef<[u8]>) -> Ran {
        let mut child = self.command(arguments).spawn().unwrap();
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
        let output = std::thread::scope(|scope| {
            // The command may well end without reading it all.
            scope.spawn(move || stdin.write_all(input));
            child.wait_with_output().unwrap()
        });
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran { status: output.status.code().unwrap_or(-1), out: text(output.stdout), err: text(output.stderr) }
    }

    /// Each command with what it prints and its status, like a session at a shell.
    pub(crate) fn transcript(&self, commands: &[&str]) -> String {
        let entry = |arguments: &&str| {
            let Ran { status, out, err } = self.run(arguments);
            let errors: String = err.lines().map(|line| format!("! {line}\n")).collect();
            format!("$ fairboard {arguments}\n{out}{errors}[status {status}]\n")
        };
        commands.iter().map(entry).collect::<Vec<_>>().join("\n")
    }
}

impl Ran {
    /// The standard output of a command that must have succeeded.
    #[track_caller]
    pub(crate) fn ok(self) -> String {
        assert_eq!(self.status, 0, "{}{}", self.out, self.err);
        self.out
    }

    #[track_caller]
    pub(crate) fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.out).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }
}

pub(crate) fn copy_folder(from: &Path, to: &Path) {
    std::fs::create_dir_all(to).unwrap();
    for entry in from.read_dir().unwrap().map(Result::unwrap) {
        let target = to.join(entry.file_name());
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &target);
        } else {
            std::fs::copy(entry.path(), target).unwrap();
        }
    }
}

/// Compares text with `snapshots/NAME.snap`. Timings like `in 0.12 s` are masked.
#[track_caller]
pub(crate) fn snapshot(name: &str, text: &str) {
    let mask = |line: &str| match line.rsplit_once(" in ") {
        Some((before, time)) if time.strip_suffix(" s").is_some_and(|time| time.parse::<f64>().is_ok()) => {
            format!("{before} in … s\n")
        }
        _ => format!("{}\n", without_growing_list(line)),
    };
    // These settings belong to the thread, so they are made anew in each test.
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path(Path::new(ROOT).join("snapshots"));
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    settings.bind(|| insta::assert_snapshot!(name, text.lines().map(mask).collect::<String>()));
}

/// Cuts short a list of a game's options, clauses or events, so that a new one changes no snapshot.
fn without_growing_list(line: &str) -> String {
    let grows = ["option", "clause", "event"].iter().any(|kind| line.contains(&format!("unknown {kind} ")));
    match line.split_once("Valid: ") {
        Some((before, list)) if grows => {
            format!("{before}Valid: {}, …", Vec::from_iter(list.split(", ").take(3)).join(", "))
        }
        _ => line.to_owned(),
    }
}
