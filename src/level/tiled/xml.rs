//! Tiled's XML formats: maps, tilesets and templates.

use serde::de::IgnoredAny;

use super::markup::{Element, Markup};
use super::model::{
    AnimationFrame, Chunk, Corner, Data, Layer, Map, Object, Properties, Template, Tile, Tileset,
};
use crate::files::ParseError;
use crate::level::lookup::shortened;
use crate::limits::MAP_SIDE;

pub fn map<'a>(xml: &mut Markup<'a, '_>, element: &Element) -> Result<Map<'a>, ParseError> {
    let mut map = Map {
        orientation: element.or_default("orientation")?,
        infinite: element.or_default::<u8>("infinite")? != 0,
        width: element.required("width")?,
        height: element.required("height")?,
        tilewidth: element.required("tilewidth")?,
        tileheight: element.required("tileheight")?,
        renderorder: element.lenient("renderorder").unwrap_or_default(),
        backgroundcolor: element.lenient("backgroundcolor").unwrap_or_default(),
        ..Map::default()
    };
    while let Some(child) = xml.child(element)? {
        match child.name() {
            b"tileset" => map.tilesets.push(tileset(xml, &child)?),
            b"layer" | b"objectgroup" | b"imagelayer" | b"group" => map.layers.push(layer(xml, &child)?),
            _ => {}
        }
    }
    Ok(map)
}

pub fn tileset(xml: &mut Markup, element: &Element) -> Result<Tileset, ParseError> {
    xml.keep(1)?;
    let mut tileset = Tileset {
        firstgid: element.or_default("firstgid")?,
        source: element.optional("source")?,
        name: element.or_default("name")?,
        tilewidth: element.or_default("tilewidth")?,
        tileheight: element.or_default("tileheight")?,
        tilerendersize: element.or_default("tilerendersize")?,
        objectalignment: element.or_default("objectalignment")?,
        fillmode: element.lenient("fillmode").unwrap_or_default(),
        margin: element.lenient("margin").unwrap_or_default(),
        spacing: element.lenient("spacing").unwrap_or_default(),
        ..Tileset::default()
    };
    while let Some(child) = xml.child(element)? {
        match child.name() {
            b"tile" => tileset.tiles.push(tile(xml, &child)?),
            b"image" => [tileset.image, tileset.transparentcolor] = image(&child),
            b"tileoffset" => {
                tileset.tileoffset = Corner { x: child.or_default("x")?, y: child.or_default("y")? }
            }
            _ => {}
        }
    }
    Ok(tileset)
}

pub fn template(xml: &mut Markup, element: &Element) -> Result<Template, ParseError> {
    let mut template = Template::default();
    while let Some(child) = xml.child(element)? {
        match child.name() {
            b"tileset" => template.tileset = Some(tileset(xml, &child)?),
            b"object" => template.object = object(xml, &child)?,
            _ => {}
        }
    }
    Ok(template)
}

fn tile(xml: &mut Markup, element: &Element) -> Result<Tile, ParseError> {
    xml.keep(1)?;
    let mut tile = Tile {
        id: element.required("id")?,
        kind: element.optional("type")?.or(element.optional("class")?).unwrap_or_default(),
        width: element.optional("width")?,
        height: element.optional("height")?,
        x: element.lenient("x").unwrap_or_default(),
        y: element.lenient("y").unwrap_or_default(),
        ..Tile::default()
    };
    while let Some(child) = xml.child(element)? {
        match child.name() {
            b"properties" => tile.properties = properties(xml, &child)?,
            b"image" => {
                [tile.image, _] = image(&child);
                tile.imagewidth = child.optional("width")?;
                tile.imageheight = child.optional("height")?;
            }
            b"animation" => {
                let first = xml.child(&child)?.and_then(|frame| frame.lenient("tileid"));
                tile.animation.extend(first.map(|tileid| AnimationFrame { tileid }));
            }
            b"objectgroup" => tile.objectgroup.objects = layer(xml, &child)?.objects,
            _ => {}
        }
    }
    Ok(tile)
}

/// The source of an `<image>`, and its transparent colour.
fn image(element: &Element) -> [String; 2] {
    ["source", "trans"].map(|name| element.lenient(name).unwrap_or_default())
}

fn properties(xml: &mut Markup, element: &Element) -> Result<Properties, ParseError> {
    let mut properties = Properties::default();
    while let Some(property) = xml.child(element)? {
        xml.keep(1)?;
        properties.add(&property.or_default::<String>("name")?, &property.or_default::<String>("value")?);
    }
    Ok(properties)
}

fn layer<'a>(xml: &mut Markup<'a, '_>, element: &Element) -> Result<Layer<'a>, ParseError> {
    // As many as in JSON, where a layer is an object with a list in it.
    xml.keep(2)?;
    let mut layer = Layer {
        name: element.or_default("name")?,
        class: element.or_default("class")?,
        offsetx: element.or_default("offsetx")?,
        offsety: element.or_default("offsety")?,
        width: element.optional("width")?,
        height: element.optional("height")?,
        visible: element.lenient::<u8>("visible").map(|flag| flag != 0),
        opacity: element.lenient("opacity"),
        tintcolor: element.lenient("tintcolor").unwrap_or_default(),
        draworder: element.lenient("draworder").unwrap_or_default(),
        repeatx: element.lenient("repeatx") == Some(1),
        repeaty: element.lenient("repeaty") == Some(1),
        ..Layer::default()
    };
    // Before Tiled 0.15 an image layer had a position instead of an offset.
    if element.name() == b"imagelayer" && layer.offsetx == 0.0 && layer.offsety == 0.0 {
        layer.offsetx = element.lenient("x").unwrap_or_default();
        layer.offsety = element.lenient("y").unwrap_or_default();
    }
    while let Some(child) = xml.child(element)? {
        match child.name() {
            b"properties" => layer.properties = properties(xml, &child)?,
            b"object" => layer.objects.push(object(xml, &child)?),
            b"layer" | b"objectgroup" | b"imagelayer" | b"group" => {
                layer.layers.push(self::layer(xml, &child)?);
            }
            b"image" => [layer.image, layer.transparentcolor] = image(&child),
            b"data" => {
                layer.compression = child.or_default("compression")?;
                let encoding: String = child.or_default("encoding")?;
                layer.data = Some(data(xml, &child, &encoding, &mut layer.chunks)?);
            }
            _ => {}
        }
    }
    Ok(layer)
}

/// The tiles in a `<data>` or a `<chunk>`. Chunks inside it go to `chunks`.
fn data<'a>(
    xml: &mut Markup<'a, '_>,
    element: &Element,
    encoding: &str,
    chunks: &mut Option<Vec<Chunk<'a>>>,
) -> Result<Data<'a>, ParseError> {
    let mut gids = vec![];
    while let Some(child) = xml.child(element)? {
        match child.name() {
            b"tile" if gids.len() == (MAP_SIDE as usize).pow(2) => {
                return Err(child.fault(format_args!("past the limit of {MAP_SIDE} cells a side")));
            }
            b"tile" => gids.push(child.or_default("gid")?),
            b"chunk" => {
                xml.keep(1)?;
                chunks.get_or_insert_default().push(Chunk {
                    x: child.required("x")?,
                    y: child.required("y")?,
                    width: child.required("width")?,
                    height: child.required("height")?,
                    data: data(xml, &child, encoding, &mut None)?,
                });
            }
            _ => {}
        }
    }
    match encoding {
        "" => Ok(Data::Decoded(gids)),
        "csv" => Ok(Data::List(xml.content(element))),
        "base64" => Ok(Data::Base64(xml.content(element).into())),
        _ => {
            Err(element
                .fault(format_args!("the encoding {:?} is neither csv nor base64", shortened(encoding))))
        }
    }
}

fn object(xml: &mut Markup, element: &Element) -> Result<Object, ParseError> {
    xml.keep(1)?;
    let mut object = Object {
        name: element.optional("name")?,
        kind: element.optional("type")?,
        class: element.optional("class")?,
        template: element.optional("template")?,
        x: element.or_default("x")?,
        y: element.or_default("y")?,
        width: element.optional("width")?,
        height: element.optional("height")?,
        rotation: element.optional("rotation")?,
        gid: element.optional("gid")?,
        visible: element.lenient::<u8>("visible").map(|flag| flag != 0),
        opacity: element.lenient("opacity"),
        ..Object::default()
    };
    while let Some(child) = xml.child(element)? {
        match child.name() {
            b"properties" => object.properties = properties(xml, &child)?,
            b"ellipse" => object.ellipse = true,
            b"capsule" => object.capsule = true,
            b"text" => object.text = Some(IgnoredAny),
            b"polygon" => object.polygon = Some(corners(xml, &child)?),
            b"polyline" => object.polyline = Some(corners(xml, &child)?),
            _ => {}
        }
    }
    Ok(object)
}

fn corners(xml: &mut Markup, element: &Element) -> Result<Vec<Corner>, ParseError> {
    let parse = |pair: &str| {
        let (x, y) = pair.split_once(',')?;
        Some(Corner { x: x.parse().ok()?, y: y.parse().ok()? })
    };
    let corner = |pair| {
        xml.keep(1)?;
        parse(pair).ok_or_else(|| element.fault(format_args!("{:?} is not a point x,y", shortened(pair))))
    };
    element.required::<String>("points")?.split_whitespace().map(corner).collect()
}
