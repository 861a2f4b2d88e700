//! The end of an import: a checked level with its basis, terrain alone, or what is wrong in the editor's terms.

use std::collections::BTreeSet;

use gridwright_core::error::Problems;
use gridwright_core::game::{Area, Draft, Floor};
use gridwright_core::level::name_list;
use gridwright_core::terrain::Terrain;
use gridwright_core::{Error, Level, Result};

use super::{Import, note};
use crate::editors::conventions::{EXIT_KINDS, START_KINDS};
use crate::editors::project::SETTINGS;
use crate::read::{Content, Want};
use crate::render::pixels::sheet::is_linked;

impl Import<'_> {
    fn into_terrain(self, ground: Terrain, why: &str) -> Content {
        let objects = &self.known | &self.unknown_objects;
        let left_out =
            (!objects.is_empty()).then(|| format!("{why}these objects were left out: {}.", name_list(&objects)));
        left_out.into_iter().chain(self.warnings).for_each(|warning| self.request.warn(warning));
        Content::Terrain(ground)
    }

    fn into_draft(self) -> Content {
        let left_out = &self.unknown_objects;
        let left_out = (!left_out.is_empty()).then(|| format!("These objects were left out: {}.", name_list(left_out)));
        left_out.into_iter().chain(self.warnings).for_each(|warning| self.request.warn(warning));
        Content::Draft(Box::new(self.draft))
    }

    /// The level, or else terrain if that was wanted or is all that the map holds. There is at least one floor.
    pub(in crate::editors) fn finish(mut self, mut floors: Vec<Floor>, areas: Vec<Area>) -> Result<Content> {
        let ground = floors.remove(0).ground;
        if self.request.want == Want::Terrain
            || (!self.is_ours && floors.is_empty() && self.pending.is_empty() && self.unknown_objects.is_empty())
        {
            return Ok(self.into_terrain(ground, "Only the terrain is used, so "));
        } else if !floors.is_empty() && self.first_floor().is_none() {
            return Err(Error::input(format!("a level of {} has only one floor", self.kind.about.name)));
        }
        let may_be_terrain = self.request.want == Want::Anything && !self.is_ours && floors.is_empty();
        let spare = may_be_terrain.then(|| ground.clone());
        self.draft.ground = if is_linked(self.kind.about.look) { Terrain::Links(ground.into_links()) } else { ground };
        (self.draft.floors, self.draft.areas) = (floors, areas);
        self.drop_outranked();
        self.resolve_references();
        self.place_things()?;
        let problems = std::mem::take(&mut self.intake.problems);
        if self.request.want == Want::Drafts {
            return problems.finish(Some(())).map(|()| self.into_draft());
        }
        let (level, unknown_properties) = match problems.finish(Some(())).and_then(|()| self.check()) {
            Ok(checked) => checked,
            Err(error) => return self.refuse(error, spare),
        };
        let Self {
            kind, project, header, unknown_objects, unknown_tiles, ignored_titles, mut basis, mut warnings, ..
        } = self;
        let ignoring = if ignored_titles.is_empty() {
            String::new()
        } else {
            format!(", which ignores {}", name_list(&ignored_titles))
        };
        basis.guessed.splice(..0, project.map(|project| format!("Read with {}{ignoring}.", project.path.display())));
        for names in [&mut basis.wall_layers, &mut basis.other_layers, &mut basis.guessed] {
            let mut seen = BTreeSet::new();
            names.retain(|name| note(&mut seen, name));
        }
        basis.other_layers.retain(|name| !basis.wall_layers.contains(name));
        for (what, names) in [("objects", &unknown_objects), ("properties", &unknown_properties)] {
            if !names.is_empty() {
                let game = kind.about.name;
                warnings.push(format!("These {what} mean nothing in {game} and were left out: {}.", name_list(names)));
            }
        }
        basis.left_out = unknown_objects.union(&unknown_tiles).cloned().collect();
        if !unknown_properties.is_empty() {
            basis.guessed.push(format!("Properties left out: {}.", name_list(&unknown_properties)));
        }
        Ok(Content::Level(level.with_header(header).with_basis(basis, warnings)))
    }

    /// The level, and the properties that were passed over as the developer's own.
    fn check(&self) -> Result<(Level, BTreeSet<String>)> {
        let check = |draft: &Draft| {
            let problems = Problems::among_foreign_keys();
            let (level, foreign) = (self.kind.check_draft(draft, &problems), problems.take_foreign_keys());
            problems.finish(level).map(|level| (level, foreign))
        };
        check(&self.draft).or_else(|error| {
            // Where no thing carries its keys, a `goal` that cannot be read is the developer's own property.
            let is_shared = |key| self.project.is_some_and(|project| project.settings.iter().any(|(it, _)| it == key));
            let (mut draft, keys) = (self.draft.clone(), SETTINGS.into_iter().chain(["legend"]));
            let dropped = Vec::from_iter(keys.filter(|key| !is_shared(*key) && draft.properties.remove(key).is_some()));
            let retried = (!self.has_keyed_things && !dropped.is_empty()).then(|| check(&draft).ok()).flatten();
            let (level, mut foreign) = retried.ok_or(error)?;
            foreign.extend(dropped.into_iter().map(str::to_owned));
            Ok((level, foreign))
        })
    }

    /// A game asks for a missing thing by its sign in a text map, so that problem is put in the editor's terms here.
    fn refuse(self, error: Error, terrain: Option<Terrain>) -> Result<Content> {
        let has_things = self.project.is_some() || self.has_keyed_things || self.draft.properties.get("goal").is_some();
        let is_missing = |kind: &&str| {
            let is_asked_for =
                error.problems().iter().any(|problem| problem.message().contains(&format!(" no {kind}")));
            let is_usual = START_KINDS.contains(kind) || EXIT_KINDS.contains(kind);
            (is_asked_for && (is_usual || !has_things) || is_usual && !has_things)
                && self.draft.things.iter().all(|thing| thing.kind != *kind)
        };
        let missing = Vec::from_iter(self.palette.kinds().filter(is_missing).map(str::to_owned));
        // A project's map with no exit lacks only a goal, and must not lose its things for that.
        match terrain.filter(|_| self.project.is_none() || missing.iter().any(|kind| START_KINDS.contains(&&**kind))) {
            _ if missing.is_empty() => Err(error),
            Some(ground) => Ok(self.into_terrain(
                ground,
                &format!("The map has no {}, so it is read as terrain, and ", missing.join(" and no ")),
            )),
            None => {
                let (problems, has) = (Problems::default(), &self.unknown_objects);
                let others = if has.is_empty() { String::new() } else { format!(" (not known: {})", name_list(has)) };
                for kind in missing {
                    let advice = match self.project.map(|project| (project.path.display(), project.is_world)) {
                        Some((file, _)) if EXIT_KINDS.contains(&&*kind) => {
                            format!("call one of its objects \"{kind}\" in {file}, or give a `goal` there")
                        }
                        Some((file, true)) if self.draft.areas.is_empty() => {
                            format!("read the whole world that it is part of, or call an object \"{kind}\" in {file}")
                        }
                        Some((file, _)) => format!("call one of its objects \"{kind}\" in {file}"),
                        None => format!("add {} `{kind}`{others}", self.terms.thing),
                    };
                    problems.add(self.draft.origin, format!("the map has no {kind}; {advice}"));
                }
                problems.finish(None)
            }
        }
    }
}
