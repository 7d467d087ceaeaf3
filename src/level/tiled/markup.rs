//! Walking XML without building a tree, which for one element a tile would not fit in memory.

use std::cell::OnceCell;
use std::fmt::Display;
use std::str::FromStr;

use quick_xml::events::attributes::{AttrError, Attribute, Attributes};
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use crate::files::{ParseError, Place};
use crate::level::lookup::shortened;
use crate::level::source::Budget;

/// Elements inside one another. Groups are read by recursion.
const DEPTH_LIMIT: usize = 64;
/// Attributes of one element that are looked at. Tiled writes fewer than twenty.
const ATTRIBUTE_LIMIT: usize = 256;

/// A position in a document, which only moves forwards.
pub struct Markup<'a, 'p> {
    text: &'a str,
    reader: Reader<&'a [u8]>,
    /// Elements that are open.
    depth: usize,
    /// Where the last event began.
    offset: usize,
    parts: &'p mut Budget,
}

pub struct Element<'a> {
    text: &'a str,
    tag: BytesStart<'a>,
    attributes: OnceCell<Result<Vec<Attribute<'a>>, AttrError>>,
    offset: usize,
    content_offset: usize,
    /// The depth of its content, unless it closes itself.
    depth: Option<usize>,
}

impl<'a, 'p> Markup<'a, 'p> {
    /// Opens a document whose root is named `root`.
    pub fn open(text: &'a str, root: &str, parts: &'p mut Budget) -> Result<(Self, Element<'a>), ParseError> {
        let mut markup = Self { text, reader: Reader::from_str(text), depth: 0, offset: 0, parts };
        match markup.next_at(0)? {
            Some(element) if element.name() == root.as_bytes() => Ok((markup, element)),
            _ => Err(markup.fault(format_args!("expected Tiled's <{root}> element"))),
        }
    }

    /// The next child of `parent`. Whatever was left unread of the one before is passed over.
    pub fn child(&mut self, parent: &Element) -> Result<Option<Element<'a>>, ParseError> {
        parent.depth.map_or(Ok(None), |depth| self.next_at(depth))
    }

    /// The text inside `element`, once all its children have been read.
    pub fn content(&self, element: &Element) -> &'a str {
        element.depth.and_then(|_| self.text.get(element.content_offset..self.offset)).unwrap_or_default()
    }

    /// Counts parts that are about to be kept in memory.
    pub fn keep(&mut self, count: usize) -> Result<(), ParseError> {
        self.parts.spend(count as u64).map_err(|cause| self.fault(cause))
    }

    fn next_at(&mut self, depth: usize) -> Result<Option<Element<'a>>, ParseError> {
        while self.depth >= depth {
            self.offset = self.reader.buffer_position() as usize;
            let is_child = self.depth == depth;
            let (tag, depth) = match self.reader.read_event() {
                Ok(Event::Start(_)) if self.depth == DEPTH_LIMIT => {
                    return Err(self.fault(format_args!("nested past the limit of {DEPTH_LIMIT} elements")));
                }
                Ok(Event::Start(tag)) => {
                    self.depth += 1;
                    (tag, Some(self.depth))
                }
                Ok(Event::Empty(tag)) => (tag, None),
                Ok(Event::End(_)) => {
                    self.depth -= 1;
                    continue;
                }
                Ok(Event::Eof) if depth == 0 => break,
                Ok(Event::Eof) => return Err(self.fault("the file ends before its XML does")),
                Ok(_) => continue,
                Err(cause) => return Err(self.fault(shortened(&cause.to_string()))),
            };
            if is_child {
                let content_offset = self.reader.buffer_position() as usize;
                return Ok(Some(Element {
                    text: self.text,
                    tag,
                    attributes: OnceCell::new(),
                    offset: self.offset,
                    content_offset,
                    depth,
                }));
            }
        }
        Ok(None)
    }

    fn fault(&self, cause: impl Display) -> ParseError {
        ParseError::new(Place::at_offset(self.text, self.offset), cause)
    }
}

impl<'a> Element<'a> {
    pub fn name(&self) -> &[u8] {
        self.tag.name().into_inner()
    }

    /// Its attributes, which are parsed once however many are asked for.
    fn attributes(&self) -> Result<&[Attribute<'a>], ParseError> {
        let parsed = self.attributes.get_or_init(|| {
            let tag = &self.text[self.offset + 1..][..self.tag.len()];
            Attributes::new(tag, self.name().len()).with_checks(false).take(ATTRIBUTE_LIMIT).collect()
        });
        parsed.as_deref().map_err(|cause| self.fault(cause))
    }

    pub fn optional<T: FromStr>(&self, name: &str) -> Result<Option<T>, ParseError> {
        let Some(attribute) = self.attributes()?.iter().find(|own| own.key.as_ref() == name.as_bytes())
        else {
            return Ok(None);
        };
        let value = attribute.normalized_value(XmlVersion::Implicit1_0).map_err(|cause| self.fault(cause))?;
        let invalid = |_| self.fault(format_args!("{:?} is not a valid {name}", shortened(&value)));
        value.parse().map(Some).map_err(invalid)
    }

    pub fn required<T: FromStr>(&self, name: &str) -> Result<T, ParseError> {
        self.optional(name)?.ok_or_else(|| self.fault(format_args!("the attribute {name} is missing")))
    }

    pub fn or_default<T: FromStr + Default>(&self, name: &str) -> Result<T, ParseError> {
        Ok(self.optional(name)?.unwrap_or_default())
    }

    /// An attribute that only art depends on. One that is not valid is passed over, and costs no walls.
    pub fn lenient<T: FromStr>(&self, name: &str) -> Option<T> {
        let attribute = self.attributes().ok()?.iter().find(|own| own.key.as_ref() == name.as_bytes())?;
        attribute.normalized_value(XmlVersion::Implicit1_0).ok()?.parse().ok()
    }

    pub fn fault(&self, cause: impl Display) -> ParseError {
        ParseError::new(Place::at_offset(self.text, self.offset), cause)
    }
}
