//! Free text becomes guessed moves.

use std::sync::Arc;

use crate::people::People;
use crate::referee::{Fight, Post, Referee};

pub(crate) struct Interpreter {
    referee: Referee,
}

impl Interpreter {
    pub(crate) fn new(referee: Referee) -> Self {
        Self { referee }
    }

    pub(crate) fn best(&self) -> &Referee {
        &self.referee
    }

    pub(crate) fn hear(&mut self, post: &Arc<Post>, people: &People) -> Vec<Arc<Fight>> {
        self.referee.advance(post.at);
        self.referee.hear(post, people);
        self.referee.take_closed()
    }

    pub(crate) fn finish(&mut self) -> Vec<Arc<Fight>> {
        self.referee.finish();
        self.referee.take_closed()
    }

    pub(crate) fn fights(&self) -> Vec<Arc<Fight>> {
        self.referee.fights().to_vec()
    }
}
