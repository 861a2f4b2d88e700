//! A level's [`Limits`], as masks.

use super::rule_masks::RuleMasks;
use crate::words::limits::Limits;
use crate::words::rulebook::Rule;

#[derive(Clone)]
pub(crate) struct Bans {
    forbidden: RuleMasks,
    pub(crate) kept: RuleMasks,
    allowed: Option<RuleMasks>,
}

impl Bans {
    /// `None` if there are no limits.
    pub(crate) fn new(limits: &Limits) -> Option<Self> {
        let masks = |rules: &Vec<Rule>| RuleMasks::from_rules(rules.iter().copied());
        let Limits { forbidden, kept, allowed } = limits;
        let bans = || Self { forbidden: masks(forbidden), kept: masks(kept), allowed: allowed.as_ref().map(masks) };
        (!limits.is_empty()).then(bans)
    }

    pub(super) fn allow(&self, rules: &RuleMasks) -> bool {
        !rules.has_any_of(&self.forbidden)
            && rules.has_all_of(&self.kept)
            && self.allowed.as_ref().is_none_or(|allowed| allowed.has_all_of(rules))
    }

    /// Takes out the rules that may not hold.
    pub(crate) fn strike_out(&self, rules: &mut RuleMasks) {
        rules.remove_all(&self.forbidden);
        if let Some(allowed) = &self.allowed {
            let mut others = rules.clone();
            others.remove_all(allowed);
            rules.remove_all(&others);
        }
    }
}
