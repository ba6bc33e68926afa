//! What each number in a post may be: a die's face, a count of hit points, or neither.

use super::words::is_article;
use super::{Member, Register, Sign, Token, Words};
use crate::rules::RuleSet;

/// How well the words around a number suit one reading of it, least first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum FaceFit {
    /// The words say that it is something else.
    Against,
    /// It is in a sentence that says nothing of it.
    Buried,
    /// It opens or closes a remark.
    Edge,
    /// It stands alone.
    Bare,
    /// The words say so.
    Said,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Whose {
    Unsaid,
    Poster,
    /// "You", which in a duel is clear enough.
    Other,
    /// "He" or "she": the poster's character, or another.
    Someone,
    Everyone,
    Named(Member),
    /// One of a pair, as in "5 v 3".
    Either,
}

/// A count of hit points.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Claim {
    pub whose: Whose,
    pub is_sure: bool,
    /// Whether no word says that it is hit points, so that it could count hits, as in "two all".
    pub may_be_score: bool,
}

#[derive(Debug, Clone)]
pub(crate) struct Number {
    pub at: usize,
    pub value: i32,
    pub as_face: FaceFit,
    /// The word that leads up to it, if that could be how its poster always gives a face.
    pub formula: Option<usize>,
    pub whose: Whose,
    /// Whether the words say that modifiers are already in it.
    pub is_total: bool,
    /// Whether it is the only number in its post.
    pub is_alone: bool,
    /// Whether it is marked as putting an earlier number right, as in `3*`.
    pub is_starred: bool,
    /// Whether something is taken from it, as in `6 - 2`.
    pub is_reduced: bool,
    pub claim: Option<Claim>,
}

/// `named` gives the member that each word names, and may be empty.
pub(crate) fn numbers(words: &Words, named: &[Option<Member>], rules: &RuleSet) -> Vec<Number> {
    let full_hp = rules.hit_points.into();
    let around = |at| Around { words, named, at };
    let mut found: Vec<Number> = (0..words.all.len())
        .filter_map(|at| around(at).read(words.all[at].number()?, full_hp, rules.die.high))
        .collect();
    // "Ann is down" is a count of none.
    let is_down = |&at: &usize| {
        let word = &words.all[at];
        word.begins.has(Sign::Down)
            && word.register == Register::Aside
            && !word.in_question
            && words.all[words.clause_of(at).end - 1].ends.has(Sign::Down)
    };
    for at in (1..words.all.len()).filter(|_| words.signs.has(Sign::Down)).filter(is_down) {
        let Some(whose @ Whose::Named(_)) = around(at).owner_beside() else { continue };
        let claim = Some(Claim { whose, is_sure: true, may_be_score: false });
        found.push(Number {
            at,
            value: 0,
            as_face: FaceFit::Against,
            formula: None,
            whose,
            is_total: false,
            is_alone: false,
            is_starred: false,
            is_reduced: false,
            claim,
        });
    }
    // "Me 5, you 4" is a tally by its shape alone.
    let is_listed = |number: &Number| around(number.at).owner_beside().is_some() && number.claim.is_some();
    if found.iter().filter(|number| is_listed(number)).count() >= 2 {
        for number in found.iter_mut().filter(|number| is_listed(number)) {
            number.as_face = number.as_face.min(FaceFit::Edge);
            number.claim.iter_mut().for_each(|claim| claim.is_sure = true);
        }
    }
    found
}

#[derive(Clone, Copy)]
struct Around<'a> {
    words: &'a Words,
    named: &'a [Option<Member>],
    at: usize,
}

impl Around<'_> {
    fn read(self, value: i32, full_hp: i32, die: i32) -> Option<Number> {
        let Self { words, at, .. } = self;
        let word = &words.all[at];
        let (before, after) = (self.symbol(-1), self.symbol(1));
        let is_spelt = matches!(word.token, Token::Spelt(_));
        let in_prose = matches!(word.register, Register::Prose | Register::Quoted);
        let pair = self.partner(&[full_hp, die]);
        let is_modifier = matches!(before, Some('+' | '-')) && pair.is_none();
        let is_whole = words.before(at).is_some_and(|word| word.text == "of")
            && [-2, -3].into_iter().any(|back| self.number(back).is_some());
        let is_clock = words.follows(at, Sign::ClockBefore) && !words.precedes(at, Sign::TallyAfter);
        // "/roll 6" tells others what to type.
        let is_command = self.symbol(-2) == Some('/') && words.follows(at, Sign::FaceBefore);
        if is_modifier
            || is_command
            || is_whole
            || is_clock
            || before == Some('<')
            || (before == Some('/') && pair.is_none())
        {
            return None;
        }
        let out_of = match words.after(at).map(|word| word.text.as_str()) {
            Some("of") => self.number(2),
            Some("out") => self.number(3),
            _ => self.number(2).filter(|_| after == Some('/') && pair.is_none()),
        };
        let is_hp = words.precedes(at, Sign::TallyAfter) || out_of == Some(full_hp);
        let is_each = words.precedes(at, Sign::EachAfter)
            || (out_of.is_some() && words.precedes(at + 2, Sign::EachAfter));
        let said_tally = words.follows(at, Sign::TallyBefore) || before == Some('@');
        let said_face = words.follows(at, Sign::FaceBefore) || words.precedes(at, Sign::FaceAfter);
        let is_other_after =
            words.precedes(at, Sign::OtherAfter) && !words.precedes(at, Sign::FaceAfter) && out_of.is_none();
        let is_sum = || words.all[words.clause_of(at).start..at].iter().any(|word| word.number().is_some());
        let is_result = matches!(before, Some('=' | '>')) && is_sum();
        let is_other = is_result || words.follows(at, Sign::OtherBefore);
        let place = self.place_in_clause();
        // Outside a dice table, hardly anyone speaks of "a six".
        let is_noun = is_spelt
            && words.before(at).is_some_and(|word| is_article(&word.text))
            && word.register != Register::Quoted
            && !word.in_question
            && word.then != Some('-');
        let as_face = match place {
            _ if is_hp || is_each || is_other || (is_other_after && !said_face) => FaceFit::Against,
            _ if is_other_after => FaceFit::Buried,
            _ if said_tally && !said_face => FaceFit::Against,
            _ if is_noun && said_face => FaceFit::Said,
            _ if is_noun && words.clause_of(at).len() == 2 => FaceFit::Bare,
            _ if is_noun && (in_prose || place == FaceFit::Buried) => FaceFit::Edge,
            FaceFit::Buried if is_spelt && !said_face && !words.precedes(at, Sign::Arithmetic) => {
                FaceFit::Against
            }
            _ if is_spelt && in_prose && place != FaceFit::Bare => FaceFit::Against,
            _ if pair.is_some() || word.register == Register::Quoted => place.min(FaceFit::Buried),
            _ if word.in_question => place.min(FaceFit::Edge),
            _ if said_face && (place > FaceFit::Buried || !(is_spelt || in_prose)) => FaceFit::Said,
            _ if matches!(after, Some('+' | '-'))
                || words.precedes(at, Sign::Arithmetic)
                || out_of.is_some() =>
            {
                FaceFit::Said
            }
            FaceFit::Edge if words.follows(at, Sign::FaceLead) => FaceFit::Bare,
            _ if self.follows_action() && place > FaceFit::Buried => FaceFit::Said,
            FaceFit::Edge if is_spelt => FaceFit::Buried,
            place => place,
        };
        let whose = match pair {
            _ if is_each => Whose::Everyone,
            Some(_) if self.owner_beside().is_none() => Whose::Either,
            _ => self.owner(),
        };
        let talks_of_hp = words.signs.has(Sign::TallyAfter);
        let is_sure = match pair {
            Some(_) => talks_of_hp,
            None => {
                (is_hp || is_each || (said_tally && place > FaceFit::Buried) || (is_result && talks_of_hp))
                    && !is_other_after
            }
        };
        let could_be =
            is_sure || (!is_other && !is_other_after && as_face != FaceFit::Said && place > FaceFit::Buried);
        let is_reduced = after == Some('>') || (self.symbol(1) == Some('-') && pair.is_none());
        let is_change = is_other && !is_result && !words.follows(at, Sign::Filler);
        let is_story = in_prose && (is_spelt || !is_hp) && place != FaceFit::Bare;
        let counts = could_be && (value <= full_hp || is_hp) && !is_reduced && !is_change && !is_story;
        Some(Number {
            at,
            value,
            as_face,
            formula: self.formula().filter(|_| {
                !(is_hp || is_each || is_other || said_tally || is_other_after || pair.is_some())
            }),
            whose,
            is_total: words.precedes(at, Sign::TotalAfter) && !words.follows(at, Sign::FaceBefore)
                || is_result,
            is_alone: words.all.iter().filter(|word| matches!(word.token, Token::Digits(_))).nth(1).is_none(),
            is_starred: after == Some('*') || before == Some('*'),
            is_reduced,
            claim: counts.then_some(Claim {
                whose,
                is_sure: is_sure && !word.in_question,
                may_be_score: !(is_hp || said_tally || talks_of_hp),
            }),
        })
    }

    fn formula(self) -> Option<usize> {
        let lead = self.at.checked_sub(if matches!(self.symbol(-1), Some('=' | '>')) { 2 } else { 1 })?;
        let (word, own) = (&self.words.all[lead], &self.words.all[self.at]);
        let is_formula =
            word.token == Token::Word && word.clause == own.clause && self.owner_at(lead).is_none();
        // In "doc 9 robot 10" the words are whose the numbers are, even if nobody is known by them.
        let name_follows =
            self.token(1) == Some(Token::Word) && !self.words.precedes(self.at, Sign::OtherBefore);
        let is_listed = self.number(-2).is_some() || (self.number(2).is_some() && name_follows);
        (is_formula
            && !is_listed
            && matches!(own.token, Token::Digits(_))
            && own.register != Register::Quoted)
            .then_some(lead)
    }

    fn token(self, offset: isize) -> Option<Token> {
        let word = self.words.all.get(self.at.checked_add_signed(offset)?)?;
        (word.clause == self.words.all[self.at].clause).then_some(word.token)
    }

    fn symbol(self, offset: isize) -> Option<char> {
        if let Token::Symbol(symbol) = self.token(offset)? { Some(symbol) } else { None }
    }

    fn number(self, offset: isize) -> Option<i32> {
        if let Token::Digits(value) = self.token(offset)? { Some(value) } else { None }
    }

    /// The other number of "5 v 3", "5 to 3" or "5 and 3", and of "5/3" unless that is out of one of `wholes`.
    fn partner(self, wholes: &[i32]) -> Option<i32> {
        [1, -1].into_iter().find_map(|step: isize| {
            let link = self.words.all.get(self.at.checked_add_signed(step)?)?;
            let is_score = link.token == Token::Symbol('/')
                && self.number(step + 1).is_some_and(|last| !wholes.contains(&last));
            let links =
                link.begins.has(Sign::Versus) || matches!(link.text.as_str(), "to" | "and") || is_score;
            self.number(2 * step).filter(|_| links)
        })
    }

    /// How much else is in its clause, not counting exclamations and its own arithmetic.
    fn place_in_clause(self) -> FaceFit {
        let clause = self.words.clause_of(self.at);
        let is_empty = |from: usize, to: usize| {
            self.words.all[from..to]
                .iter()
                .all(|word| word.token != Token::Word || word.ends.has(Sign::Filler))
        };
        let next_is_listed = self.number(2).is_some() && self.owner_at(self.at + 1).is_some();
        let ends_phrase =
            self.words.precedes(self.at, Sign::Filler) || self.symbol(1).is_some() || next_is_listed;
        match (is_empty(clause.start, self.at), is_empty(self.at + 1, clause.end)) {
            (true, true) => FaceFit::Bare,
            (true, _) if ends_phrase => FaceFit::Bare,
            (true, _) | (_, true) => FaceFit::Edge,
            _ if ends_phrase || self.words.precedes(self.at, Sign::FaceAfter) => FaceFit::Edge,
            _ => FaceFit::Buried,
        }
    }

    /// As in "attack 5" and "attack on Glow 6".
    fn follows_action(self) -> bool {
        let clause = self.words.clause_of(self.at);
        let is_near = |end: usize| end > clause.start && end <= self.at && self.at - end <= 3;
        self.words.follows(self.at, Sign::Resist)
            || self
                .words
                .actions
                .iter()
                .any(|named| named.grade > super::vocabulary::Grade::Hint && is_near(named.at.end))
    }

    fn owner_at(self, at: usize) -> Option<Whose> {
        let signs = self.words.all.get(at)?.ends;
        let pronouns = [
            (Sign::Me, Whose::Poster),
            (Sign::You, Whose::Other),
            (Sign::Everyone, Whose::Everyone),
            (Sign::Third, Whose::Someone),
        ];
        let named = self.named.get(at).copied().flatten().map(Whose::Named);
        named.or_else(|| pronouns.into_iter().find(|&(sign, _)| signs.has(sign)).map(|(_, whose)| whose))
    }

    /// The name or pronoun right before it, or right after it in a list such as "5 me 4 you".
    fn owner_beside(self) -> Option<Whose> {
        let clause = self.words.clause_of(self.at);
        let is_entry = |at: usize| self.words.all[at].number().is_some() && self.owner_at(at + 1).is_some();
        if clause.len() >= 4 && is_entry(clause.start) && is_entry(clause.start + 2) {
            return self.owner_at(self.at + 1);
        }
        self.words.before(self.at).and_then(|_| self.owner_at(self.at - 1))
    }

    fn owner(self) -> Whose {
        let clause = self.words.clause_of(self.at);
        let is_for = |at: usize| self.words.all[at].text == "for" && at + 1 < clause.end;
        let after = (self.at + 1..clause.end.min(self.at + 4))
            .find(|&at| is_for(at))
            .and_then(|at| self.owner_at(at + 1));
        let mut before = (clause.start..self.at).rev().take(7);
        self.owner_beside()
            .or(after)
            .or_else(|| before.find_map(|at| self.owner_at(at)))
            .unwrap_or(Whose::Unsaid)
    }
}

/// Whose the number at the word `at` is said to be.
pub(crate) fn owner_of(words: &Words, named: &[Option<Member>], at: usize) -> Whose {
    Around { words, named, at }.owner()
}
