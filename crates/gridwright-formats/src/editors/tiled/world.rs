//! Tiled's `.world` files, which place maps beside each other.

use std::path::PathBuf;

use gridwright_core::{Error, Result};
use regex_lite::Regex;

use super::read::{Library, add_map};
use crate::editors::drawn::{Assembly, Point, Site, Storey};
use crate::editors::part::{Part, Tree};
use crate::files::folder_of;
use crate::read::{Entry, Request, Want, check_single};

/// Every pattern is tried on every file of the folder.
const MAX_PATTERNS: usize = 100;

struct Member<'a> {
    name: String,
    path: PathBuf,
    position: Point,
    /// What lists it.
    part: Part<'a>,
}

impl<'a> Member<'a> {
    fn new(path: PathBuf, position: Point, part: Part<'a>) -> Self {
        Self { name: path.file_stem().unwrap_or_default().to_string_lossy().into_owned(), path, position, part }
    }
}

pub(in crate::editors) fn read_world(text: &str, request: Request) -> Result<Vec<Entry>> {
    let tree = Tree::parse_json(text)?;
    let members = members(tree.root(), request)?;
    members.iter().for_each(|member| request.files.note(member.path.clone()));
    let (members, library) = (request.pick(members, |member| Some(&member.name))?, Library::new(request.files));
    let fault =
        |member: &Member, message| member.part.fault("fileName", format!("the map `{}` {message}", member.name));
    if request.joins_maps() {
        let mut assembly = Assembly::new(request);
        for member @ Member { name, path, position, .. } in &members {
            let add = |text: &str| {
                let base = request.files.keep(path, text);
                let site = Site { name: name.clone(), storey: Storey::Touching, position: *position, base };
                add_map(text, path, &library, &mut assembly, site)
            };
            request.files.parse(path, |message| fault(member, message), add)?;
        }
        return Ok(vec![Entry { id: None, content: Ok(assembly.finish()?) }]);
    } else if request.want == Want::Terrain {
        check_single(Vec::from_iter(members.iter().map(|member| Some(member.name.clone()))).iter())?;
    }
    let entry = |member: &Member| {
        let mut request = request;
        request.level = Some(&member.name);
        let read = |text: &str| {
            let mut assembly = Assembly::new(request);
            add_map(text, &member.path, &library, &mut assembly, Site::default()).and_then(|()| assembly.finish())
        };
        let content = request.files.parse(&member.path, |message| fault(member, message), read);
        Entry { id: Some(member.name.clone()), content: content.map_err(|error| error.locate(text)) }
    };
    Ok(members.iter().map(entry).collect())
}

fn members<'a>(root: Part<'a>, request: Request) -> Result<Vec<Member<'a>>> {
    let (folder, patterns, mut members) = (folder_of(request.name), root.items("patterns"), Vec::new());
    for part in root.items("maps") {
        let name = part.text("fileName").ok_or_else(|| part.fault("", "`fileName` is missing"))?;
        members.push(Member::new(folder.join(name.replace('\\', "/")), part.point("x", "y")?, part));
    }
    if patterns.len() > MAX_PATTERNS {
        return Err(root.fault("patterns", format!("the limit is {MAX_PATTERNS} patterns")));
    }
    let unlisted =
        |cause| root.fault("patterns", format!("the files of this world's folder cannot be listed: {cause}"));
    let mut files = if patterns.is_empty() { Vec::new() } else { request.files.list(folder).map_err(unlisted)? };
    files.retain(|path| members.iter().all(|member: &Member| member.path != *path));
    for part in patterns {
        let regex = Regex::new(&part.string("regexp")).map_err(|cause| cause.to_string());
        let regex =
            regex.and_then(|it| if it.captures_len() == 3 { Ok(it) } else { Err("it needs two groups".into()) });
        let regex = regex.map_err(|cause| part.fault("regexp", format!("`regexp` cannot be used: {cause}")))?;
        let factors = [part.number("multiplierX")?.unwrap_or(1.0), part.number("multiplierY")?.unwrap_or(1.0)];
        let offset = part.point("offsetX", "offsetY")?;
        let position = |path: &PathBuf| {
            let groups = regex.captures(path.file_name()?.to_str()?)?;
            let along =
                |axis: usize| Some(f64::from(groups.get(axis + 1)?.as_str().parse::<i32>().ok()?) * factors[axis]);
            Some([along(0)? + offset[0], along(1)? + offset[1]])
        };
        files.retain(|path| position(path).map(|at| members.push(Member::new(path.clone(), at, part))).is_none());
    }
    if members.is_empty() { Err(Error::input_at(root.origin(), "this world has no maps")) } else { Ok(members) }
}
