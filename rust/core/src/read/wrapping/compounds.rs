//! The compounds that a text has within a line. They keep their hyphens at a line's end too.

use hashbrown::HashSet;

#[derive(Default)]
pub struct Compounds(HashSet<String>);

impl Compounds {
    pub fn learn(&mut self, text: &str) {
        let mut compound = String::new();
        for at in memchr::memchr_iter(b'-', text.as_bytes()) {
            let (before, after) = (&text[..at], &text[at + 1..]);
            if before.ends_with(char::is_alphabetic) && after.starts_with(char::is_alphabetic) {
                spell(before, after, &mut compound);
                if !self.0.contains(&compound) {
                    self.0.insert(compound.clone());
                }
            }
        }
    }

    /// Whether the letters at the end of `before` and at the start of `after` make one.
    pub fn has(&self, before: &str, after: &str) -> bool {
        let mut compound = String::new();
        spell(before, after, &mut compound);
        self.0.contains(&compound)
    }
}

fn spell(before: &str, after: &str, compound: &mut String) {
    let first = &before[before.trim_end_matches(char::is_alphabetic).len()..];
    let second = &after[..after.len() - after.trim_start_matches(char::is_alphabetic).len()];
    compound.clear();
    compound.extend([first, "-", second]);
    compound.make_ascii_lowercase();
}
