//! Parsing an object, with what it inherits from its template and its tile, and the properties of anything.

use gridwright_core::text::json::{Json, located, number};
use gridwright_core::text::{Table, Value};
use gridwright_core::{Error, Result};
use hashbrown::HashMap;

use super::read::Scope;
use crate::editors::drawn::{Label, Object, Point, Shape, TileSets};
use crate::editors::import::Properties;
use crate::editors::part::{Part, Tree};
use crate::editors::properties::reference;

/// The most properties on one map, layer, tile or object, and how deep classes and lists may be nested in one.
const MAX_PROPERTIES: usize = 256;
const MAX_PROPERTY_DEPTH: usize = 32;

pub(super) fn read_object(part: Part, sets: &TileSets, scope: Scope) -> Result<Object> {
    let mut object = scope.template(part)?.as_deref().cloned().unwrap_or_default();
    let (Object { id, label, figure, tile }, own) = (&mut object, read_label(part, scope.is_main)?);
    *id = part.text("id").map(|id| format!("#{id}")).unwrap_or_default();
    if let Some(gid) = part.count("gid")?.filter(|&gid| gid > 0) {
        let missing = || part.fault("gid", format!("the tile set of tile {gid} is missing from the map"));
        let (set, id) = sets.find(gid).ok_or_else(missing)?;
        let size = set.size_of(id);
        figure.size = if figure.size == [0.0; 2] { size } else { figure.size };
        // The set's offset is stretched and turned with the object, just as a change of anchor is.
        figure.anchor = [0, 1].map(|axis| set.anchor[axis] - set.offset[axis] / size[axis]);
        (figure.shape, figure.stands, *tile) = (Shape::Rectangle, true, Some((set.clone(), id)));
        if let Some(tile) = set.tile(id) {
            label.properties.splice(..0, tile.label.properties.iter().cloned());
            if label.class.is_empty() {
                label.class.clone_from(&tile.label.class);
            }
        }
    } else if let Some(shape) = read_shape(part)? {
        figure.shape = shape;
    }
    if part.text("name").is_some() {
        label.name = own.name;
    }
    if !own.class.is_empty() {
        label.class = own.class;
    }
    label.properties.extend(own.properties);
    label.origin = own.origin;
    let size = part.point("width", "height")?;
    figure.size = [0, 1].map(|axis| if size[axis] > 0.0 { size[axis] } else { figure.size[axis] });
    figure.position = part.point("x", "y")?;
    figure.rotation = part.number("rotation")?.unwrap_or(figure.rotation);
    Ok(object)
}

/// `None` for a rectangle or a point, which differ only in size.
fn read_shape(object: Part) -> Result<Option<Shape>> {
    let has = |name| object.child(name).is_some() && object.json(name) != Some(&Json::Flag(false));
    let plain = [("ellipse", Shape::Ellipse), ("capsule", Shape::Capsule), ("text", Shape::Text)];
    Ok(match () {
        () if has("polygon") => Some(Shape::Polygon(read_points(object, "polygon")?.into())),
        () if has("polyline") => Some(Shape::Polyline(read_points(object, "polyline")?.into())),
        () => plain.into_iter().find(|(name, _)| has(name)).map(|(_, shape)| shape),
    })
}

fn read_points(object: Part, name: &str) -> Result<Vec<Point>> {
    let Some((part, text)) = object.child(name).and_then(|part| Some((part, part.text("points")?))) else {
        return object.items(name).into_iter().map(|part| part.point("x", "y")).collect();
    };
    let number = |text: &str| text.parse().ok().filter(|number: &f64| number.abs() <= 1e12);
    let point = |pair: &str| pair.split_once(',').and_then(|(x, y)| Some([number(x)?, number(y)?]));
    let points: Option<Vec<Point>> = text.split_whitespace().map(point).collect();
    points.ok_or_else(|| part.fault("points", "`points` must be pairs of numbers, as in \"0,0 16,0 0,16\""))
}

/// Origins are kept only in the main file, since later errors are placed in its text.
pub(super) fn read_label(part: Part, is_main: bool) -> Result<Label> {
    let properties = part.child("properties").map(|list| read_properties(list, is_main, 0)).transpose()?;
    let (properties, origin) = (properties.unwrap_or_default(), part.origin().filter(|_| is_main));
    Ok(Label { name: part.string("name"), class: part.class(), properties, origin })
}

pub(super) fn read_properties(list: Part, is_main: bool, depth: usize) -> Result<Properties> {
    let origin = |origin: Option<usize>| origin.filter(|_| is_main);
    // Before Tiled 1.2, JSON had an object here.
    let (old, parts) = (list.members(), list.children(""));
    if old.len() + parts.len() > MAX_PROPERTIES || depth > MAX_PROPERTY_DEPTH {
        let message = format!("the limit is {MAX_PROPERTIES} properties in one place, {MAX_PROPERTY_DEPTH} deep");
        return Err(Error::input_at(list.origin(), message));
    }
    let old = old.iter().map(|member| Ok((member.key.to_string(), member.value.to_node(origin(member.origin)))));
    let new = |part: Part| Ok((part.string("name"), located(read_value(part, is_main, depth)?, origin(part.origin()))));
    old.chain(parts.into_iter().map(new)).collect()
}

fn read_value(property: Part, is_main: bool, depth: usize) -> Result<Value> {
    match &*property.string("type") {
        // No object has the id 0.
        "object" => {
            let id = property.text("value").filter(|id| !["", "0"].contains(&id.trim()));
            return Ok(id.map_or_else(|| "".into(), |id| reference(format!("#{}", id.trim()))));
        }
        "list" if depth < MAX_PROPERTY_DEPTH => {
            return property.list("item", "value").into_iter().map(|it| read_value(it, is_main, depth + 1)).collect();
        }
        _ => {}
    }
    let Part::Xml(node) = property else {
        return Ok(property.json("value").map_or_else(|| "".into(), |value| value.to_node(None).value));
    };
    // A text of several lines stands inside the element.
    let text = node.attribute("value").or(node.text()).unwrap_or_default();
    let inner = || read_properties(property.child("properties").unwrap_or(property), is_main, depth + 1);
    Ok(match (node.attribute("type"), text.trim().parse::<f64>()) {
        (Some("int" | "float"), Ok(value)) => number(value),
        (Some("bool"), _) => Value::Flag(property.flag("value")),
        (Some("class"), _) => {
            inner()?.into_iter().fold(Table::new(), |table, (key, node)| table.with(&key, node)).into()
        }
        _ => text.into(),
    })
}

/// The default properties of each class in a `.tiled-project` file.
pub(in crate::editors) fn read_class_defaults(text: &str) -> Result<HashMap<String, Properties>> {
    let tree = Tree::parse_json(text)?;
    let classes = tree.root().items("propertyTypes").into_iter();
    let classes = classes.filter_map(|class| Some((class.string("name"), class.child("members")?)));
    classes.map(|(name, members)| Ok((name, read_properties(members, false, 0)?))).collect()
}
