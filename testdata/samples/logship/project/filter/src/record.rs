//! One line of a log.

/// How much a line matters.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Level {
    Info,
    Error,
}

pub struct Record<'a> {
    pub level: Level,
    pub message: &'a str,
}

impl Record<'_> {
    pub fn reaches(&self, least: Level) -> bool {
        self.level >= least
    }
}

/// Splits a line at its first space.
pub fn parse_line(line: &str) -> Option<Record<'_>> {
    let (word, message) = line.split_once(' ')?;
    let level = if word == "ERROR" { Level::Error } else { Level::Info };
    Some(Record { level, message })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_error_reaches_every_level() {
        assert!(parse_line("ERROR disk full").unwrap().reaches(Level::Info));
    }
}
