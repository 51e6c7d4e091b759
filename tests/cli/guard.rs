//! No output replaces a program that the command runs, or a file in a folder that fairboard did not write.
#![cfg(unix)]

use crate::support::{BINARY, Sandbox};

#[test]
fn no_output_replaces_a_bot_or_an_engine() {
    let sandbox = Sandbox::new();
    let script = "print('mine')\n";
    for file in ["bot.py", "my bot.py", "bin/mybot"] {
        sandbox.write(file, script);
    }
    let path = format!("{}:{}", sandbox.path("bin").display(), std::env::var("PATH").unwrap());
    for (arguments, file) in [
        ("simulate parquet --bot 'b=python3 bot.py' --agents b --log bot.py", "bot.py"),
        ("simulate parquet --bot 'b=./bot.py' --agents b --csv bot.py", "bot.py"),
        ("simulate parquet --bot 'b=python3 \"my bot.py\"' --agents b --data 'my bot.py'", "my bot.py"),
        ("simulate parquet --bot 'b=run --script=bot.py' --agents b --log bot.py", "bot.py"),
        ("simulate parquet --bot b=mybot --agents b --log bin/mybot", "bin/mybot"),
        ("tournament parquet --bot 'b=sh -c \"python3 bot.py\"' --agents b,random --out bot.py", "bot.py"),
        ("conform parquet --junit bot.py -- sh -c 'python3 bot.py | cat'", "bot.py"),
    ] {
        let ran = sandbox.command(arguments).env("PATH", &path).output().unwrap();
        let error = String::from_utf8_lossy(&ran.stderr);
        assert!(ran.status.code() == Some(2) && error.contains("would write over"), "{arguments}: {error}");
        assert_eq!(sandbox.read(file), script);
    }
}

#[test]
fn conform_saves_over_its_own_files_only_while_they_are_unedited() {
    let sandbox = Sandbox::new();
    let engine = format!(r#"sed -u 's/"rules":{{}}/"rules":{{"release":"one"}}/' | '{BINARY}' engine"#);
    sandbox.write("engine.sh", engine + " | sed -u 's/failed=2/failed=1/g'");
    let conform = || sandbox.run("conform parques --positions 100 --save cases -- sh engine.sh");
    assert_eq!([conform().status, conform().status], [1, 1]);
    for file in ["cases/rules.toml", "cases/known.txt", "cases/jail-tries-wrong-result.scenario"] {
        let saved = sandbox.read(file);
        let edited = format!("# Mine.\n{saved}");
        sandbox.write(file, &edited);
        let ran = conform();
        assert!(ran.status == 2 && ran.err.contains(file), "{ran:?}");
        assert_eq!(sandbox.read(file), edited);
        sandbox.write(file, saved.replace('\n', "\r\n"));
    }
    sandbox.write("cases/rules.toml", "release = \"one\"\n");
    assert_eq!(conform().status, 2);
}
