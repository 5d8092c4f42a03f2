//! What answers a space's queries, with all that it keeps from one to the next.

use std::sync::OnceLock;

use super::formula::Measure;
use super::index::Block;
use super::overlap::Matcher;
use super::profile::Profiles;
use crate::space::Space;

pub struct Scorer {
    pub(super) profiles: Profiles,
    pub(super) blocks: OnceLock<Vec<Block>>,
}

impl Scorer {
    pub fn new(space: Space) -> Self {
        Self { profiles: Profiles::new(space), blocks: OnceLock::new() }
    }

    #[inline]
    pub fn space(&self) -> &Space {
        &self.profiles.space
    }

    pub(super) fn matcher(&self, measure: Measure) -> Matcher {
        Matcher::new(self.space().contexts.len(), measure)
    }
}
