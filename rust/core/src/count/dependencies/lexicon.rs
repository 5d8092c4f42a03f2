//! What each type of token brings to a context, worked out once for the whole corpus.

use super::Scheme;
use crate::Result;
use crate::corpus::{STOPPED, tag_letter};
use crate::count::Plan;
use crate::count::tree::Role;
use crate::storage::{Strings, StringsWriter};

pub struct Lexicon {
    pub roles: Vec<Role>,
    entries: Vec<Entry>,
    /// For each type: its name, its relation and its link.
    texts: Strings,
}

#[derive(Clone, Copy)]
pub struct Entry {
    /// The row that the type's contexts go to, unless the terms drop it as a target.
    pub row: Option<u32>,
    pub is_verb: bool,
}

impl Lexicon {
    pub fn new(plan: &Plan, scheme: Scheme) -> Result<Self> {
        let Plan { corpus, table, ref rows, job, .. } = *plan;
        let (terms, joint) = (&table.terms, scheme == Scheme::Joint);
        let (mut roles, mut entries) = (Vec::new(), Vec::new());
        let mut texts = StringsWriter::new(job)?;
        let types = table.of_type.verified().iter().zip(rows.of_type.verified());
        for (id, (&term, &row)) in types.enumerate() {
            if id % (1 << 14) == 0 {
                job.check()?;
            }
            let token = corpus.token(id);
            let (role, tag) = (Role::of(token), tag_letter(token.pos));
            let passes = |filter| term < STOPPED && token.has_pos(filter);
            // A fixed vocabulary's name for a stem stands, so that subsets name contexts alike.
            let name = || match (row as usize) < rows.vocabulary.len() && terms.spelling().merges()
            {
                true => rows.vocabulary.words().get(row as usize),
                false => table.name(term as usize),
            };
            match passes(&terms.context_pos) {
                _ if joint && tag == "pron" => texts.push("pron"),
                true if joint && !terms.tag => texts.push(&[name(), "_", &tag].concat()),
                true => texts.push(name()),
                false => texts.push(""),
            }?;
            texts.push(token.relation)?;
            let form = || terms.spelling().fold(token.form);
            texts.push(&match role {
                Role::Case | Role::Preposition if joint => format!("{}_p", form()),
                Role::Case | Role::Preposition => format!("prep_{}", form()),
                Role::Conjunction => format!("{}_c", form()),
                _ => String::new(),
            })?;
            roles.push(role);
            let row = passes(&terms.target_pos).then_some(row);
            entries.push(Entry { row, is_verb: tag == "v" });
        }
        Ok(Self { roles, entries, texts: texts.finish() })
    }

    #[inline]
    pub fn entry(&self, type_id: usize) -> Entry {
        self.entries[type_id]
    }

    /// The word in a context, unless the terms drop it. Joint: `word_n`, or `pron` for a pronoun.
    #[inline]
    pub fn name(&self, type_id: usize) -> Option<&str> {
        Some(self.texts.get(3 * type_id)).filter(|name| !name.is_empty())
    }

    #[inline]
    pub fn relation(&self, type_id: usize) -> &str {
        self.texts.get(3 * type_id + 1)
    }

    /// A preposition or conjunction, which is part of the relation and so passes every filter.
    #[inline]
    pub fn link(&self, type_id: usize) -> &str {
        self.texts.get(3 * type_id + 2)
    }
}
