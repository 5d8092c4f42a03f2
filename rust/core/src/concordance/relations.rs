//! The words that a parse links to hits. Relations are named as in the `arcs` scheme of counting.

use std::collections::BTreeMap;

use hashbrown::HashSet;

use super::Hits;
use super::collocates::Tally;
use crate::corpus::NO_SLOT;
use crate::count::tree::{Phrase, Role, Tree};
use crate::runtime::Job;
use crate::{Result, ensure};

impl Hits {
    /// Tallies each arc that has one end in a hit. As in a window, a word counts once, however many
    /// hits it has one relation to.
    pub(super) fn tally_relations(&self, job: &Job) -> Result<Vec<(String, Tally)>> {
        let corpus = &self.corpus;
        ensure!(
            corpus.layers.dependencies,
            Input,
            "the corpus has no dependency layer: read CoNLL-U or spaCy text that has been parsed"
        );
        let roles: Vec<_> = (0..corpus.types.len()).map(|id| Role::of(corpus.token(id))).collect();
        let mut tallies: BTreeMap<String, Tally> = BTreeMap::new();
        let (mut tree, mut loaded, mut counted) = (Tree::default(), None, HashSet::new());
        for hit in 0..self.len() {
            if hit % (1 << 8) == 0 {
                job.check()?;
            }
            let span = self.span(hit);
            let line = corpus.line_at(span.start)?;
            if loaded.replace(line) != Some(line) {
                tree.load(corpus, &roles, line)?;
                counted.clear();
            }
            let (first, document) = (corpus.line_span(line)?.start, corpus.document_of(line)?);
            let in_hit = |word: usize| span.contains(&(first + word));
            for word in 0..tree.len() {
                let (head, preposition) = match (tree.phrase(word), tree.head(word)) {
                    (Some(Phrase { head, preposition }), _) => (head, Some(preposition)),
                    (None, Some(head)) if !tree.is_folded(word) => (head, None),
                    _ => continue,
                };
                let (other, direction) = if in_hit(head) { (word, "") } else { (head, "^-1") };
                let other_type = tree.type_of(other);
                if in_hit(word) == in_hit(head)
                    || self.table.of_type.verified()[other_type] == NO_SLOT
                {
                    continue;
                }
                let token = |word| corpus.token(tree.type_of(word));
                let relation = match preposition.map(token) {
                    Some(link) => {
                        format!("prep_{}{direction}", self.table.terms.spelling().fold(link.form))
                    }
                    None => format!("{}{direction}", token(word).relation),
                };
                if counted.insert((other, relation.clone())) {
                    tallies
                        .entry(relation)
                        .or_default()
                        .add(self.context_term(other_type), document);
                }
            }
        }
        Ok(tallies.into_iter().collect())
    }
}
