//! A tree that gives back the XML that it was made from, so that a part can be edited without understanding all of it.
//! Names are matched without their prefixes, which differ between the programs that write these files.

use std::borrow::Cow;
use std::collections::HashSet;
use std::fmt::{self, Display, Write};
use std::rc::Rc;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use crate::{Result, damaged, refuse};

pub const DECLARATION: &str = r#"<?xml version="1.0" encoding="UTF-8" standalone="yes"?>"#;
/// Elements and attributes in one part. Each takes far more room in memory than as text.
const MOST_NODES: usize = 3_000_000;
const DEEPEST: usize = 128;

#[derive(Clone)]
pub struct Element {
    name: Rc<str>,
    attributes: Vec<(Rc<str>, String)>,
    pub children: Vec<Node>,
}

#[derive(Clone)]
pub enum Node {
    Element(Element),
    Text(String),
    /// Finished XML.
    Markup(String),
}

pub fn parse(bytes: &[u8]) -> Result<Element> {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    let mut reader = Reader::from_str(&text);
    reader.config_mut().expand_empty_elements = true;
    let (mut open, mut names, mut nodes) = (Vec::<Element>::new(), HashSet::new(), 0);
    loop {
        let text = match reader.read_event().map_err(damaged)? {
            Event::Start(tag) => {
                let element = start(&tag, &mut names, MOST_NODES - nodes)?;
                nodes += 1 + element.attributes.len();
                if nodes >= MOST_NODES || open.len() >= DEEPEST {
                    return refuse(format!(
                        "the document is over the limit of {MOST_NODES} XML nodes, or {DEEPEST} levels of them"
                    ));
                }
                open.push(element);
                continue;
            }
            Event::End(_) => {
                let mut element = open.pop().ok_or_else(|| damaged(()))?;
                element.children.shrink_to_fit();
                match open.last_mut() {
                    Some(parent) => parent.push(element),
                    None => return Ok(element),
                }
                continue;
            }
            Event::Text(text) => text.xml10_content(),
            Event::CData(text) => text.xml10_content(),
            Event::GeneralRef(name) => {
                quick_xml::escape::unescape(&format!("&{};", &*name)).map_err(damaged)?.into_owned().into()
            }
            Event::Eof => return Err(damaged(())),
            _ => continue,
        };
        if let Some(parent) = open.last_mut() {
            match parent.children.last_mut() {
                Some(Node::Text(before)) => before.push_str(&text),
                _ => parent.children.push(Node::Text(text.into_owned())),
            }
        }
    }
}

fn start(tag: &BytesStart, names: &mut HashSet<Rc<str>>, most_attributes: usize) -> Result<Element> {
    let mut shared = |name: &str| {
        names.get(name).cloned().unwrap_or_else(|| {
            let name = Rc::<str>::from(name);
            names.insert(name.clone());
            name
        })
    };
    let mut attributes = Vec::new();
    for attribute in tag.attributes().with_checks(false).take(most_attributes) {
        let attribute = attribute.map_err(damaged)?;
        let value = attribute.normalized_value(XmlVersion::Implicit1_0).map_err(damaged)?;
        attributes.push((shared(attribute.key.0), value.into_owned()));
    }
    attributes.shrink_to_fit();
    Ok(Element { name: shared(tag.name().0), attributes, children: Vec::new() })
}

fn local(name: &str) -> &str {
    name.split_once(':').map_or(name, |(_, local)| local)
}

impl Element {
    /// A new, empty element in this one's namespace.
    pub fn kin(&self, name: &str) -> Element {
        let prefix = &self.name[..self.name.len() - self.name().len()];
        Element { name: format!("{prefix}{name}").into(), attributes: Vec::new(), children: Vec::new() }
    }

    /// A copy of `other` under another name, moved into this one's namespace with all that it holds.
    pub fn adopt(&self, name: &str, other: &Element) -> Element {
        let mut copy = other.clone();
        copy.each_mut(&mut |inner| inner.name = self.kin(inner.name()).name);
        Element { name: self.kin(name).name, ..copy }
    }

    pub fn name(&self) -> &str {
        local(&self.name)
    }

    pub fn full_name(&self) -> &str {
        &self.name
    }

    pub fn is(&self, name: &str) -> bool {
        self.name() == name
    }

    pub fn get(&self, attribute: &str) -> Option<&str> {
        self.attributes.iter().find(|(name, _)| local(name) == attribute).map(|(_, value)| value.as_str())
    }

    pub fn number(&self, attribute: &str) -> Option<usize> {
        self.get(attribute)?.parse::<u32>().ok().map(|number| number as usize)
    }

    pub fn set(&mut self, attribute: &str, value: impl ToString) {
        match self.attributes.iter_mut().find(|(name, _)| &**name == attribute) {
            Some((_, old)) => *old = value.to_string(),
            None => self.attributes.push((attribute.into(), value.to_string())),
        }
    }

    pub fn with(mut self, attribute: &str, value: impl ToString) -> Element {
        self.set(attribute, value);
        self
    }

    pub fn unset(&mut self, attribute: &str) {
        self.attributes.retain(|(name, _)| local(name) != attribute);
    }

    pub fn elements(&self) -> impl Iterator<Item = &Element> {
        self.children.iter().filter_map(|node| if let Node::Element(element) = node { Some(element) } else { None })
    }

    pub fn elements_mut(&mut self) -> impl Iterator<Item = &mut Element> {
        self.children.iter_mut().filter_map(|node| if let Node::Element(element) = node { Some(element) } else { None })
    }

    pub fn take_elements(&mut self) -> Vec<Element> {
        let children = std::mem::take(&mut self.children).into_iter();
        children.filter_map(|node| if let Node::Element(element) = node { Some(element) } else { None }).collect()
    }

    pub fn all<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Element> {
        self.elements().filter(move |element| element.is(name))
    }

    /// Follows a path of names, such as `pPr/numPr`.
    pub fn find(&self, path: &str) -> Option<&Element> {
        path.split('/').try_fold(self, |parent, name| parent.elements().find(|element| element.is(name)))
    }

    pub fn child_mut(&mut self, name: &str) -> Option<&mut Element> {
        self.elements_mut().find(|element| element.is(name))
    }

    /// The `val` at a path, which is how Word gives a property.
    pub fn value(&self, path: &str) -> Option<&str> {
        self.find(path)?.get("val")
    }

    pub fn push(&mut self, element: Element) {
        self.children.push(Node::Element(element));
    }

    pub fn remove(&mut self, unwanted: impl Fn(&Element) -> bool) {
        self.children.retain(|node| !matches!(node, Node::Element(element) if unwanted(element)));
    }

    /// Its own text, without that of the elements in it.
    pub fn text(&self) -> &str {
        if let [Node::Text(text)] = &self.children[..] { text } else { "" }
    }

    pub fn set_text(&mut self, text: impl Into<String>) {
        self.children = vec![Node::Text(text.into())];
    }

    /// Visits this element and all within it.
    pub fn each_mut(&mut self, visit: &mut impl FnMut(&mut Element)) {
        visit(self);
        self.elements_mut().for_each(|element| element.each_mut(visit));
    }
}

impl Display for Element {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "<{}", self.name)?;
        for (name, value) in &self.attributes {
            write!(out, " {name}=\"{}\"", escape(value).replace('\n', "&#10;").replace('\t', "&#9;"))?;
        }
        if self.children.is_empty() {
            return out.write_str("/>");
        }
        out.write_char('>')?;
        for child in &self.children {
            match child {
                Node::Element(element) => element.fmt(out)?,
                Node::Text(text) => out.write_str(&escape(text))?,
                Node::Markup(markup) => out.write_str(markup)?,
            }
        }
        write!(out, "</{}>", self.name)
    }
}

/// Makes any text safe in XML or HTML, also within double quotes.
pub fn escape(text: &str) -> Cow<'_, str> {
    let is_forbidden =
        |letter| matches!(letter, '\0'..='\x08' | '\x0B' | '\x0C' | '\x0E'..='\x1F' | '\u{FFFE}' | '\u{FFFF}');
    let text: Cow<str> =
        if text.contains(is_forbidden) { text.replace(is_forbidden, "\u{FFFD}").into() } else { text.into() };
    quick_xml::escape::escape(text)
}

/// The text with each kind of line break as `\n`.
pub fn with_newlines(text: &str) -> String {
    text.replace("\r\n", "\n").replace(['\r', '\x0B', '\x0C'], "\n")
}
