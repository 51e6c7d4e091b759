//! Which program played under each bot's name.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// A checksum of each bot's command, by the bot's name. It tells two commands apart, and gives neither back: a command
/// may hold a secret, and no stored file should start a program.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct BotCommands(BTreeMap<String, u32>);

impl BotCommands {
    pub(crate) fn insert(&mut self, bot: &str, words: impl Iterator<Item = impl AsRef<str>>) {
        let mut checksum = crc32fast::Hasher::new();
        for word in words {
            checksum.update(word.as_ref().as_bytes());
            checksum.update(b"\0");
        }
        self.0.insert(bot.to_owned(), checksum.finalize());
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Names a bot whose command differs. Files of earlier releases have no commands, and so differ from none.
    pub(crate) fn difference(&self, other: &BotCommands) -> Option<String> {
        let (bot, _) = self.0.iter().find(|&(bot, own)| other.0.get(bot).is_some_and(|other| other != own))?;
        Some(format!("another command for the bot `{bot}`"))
    }
}
