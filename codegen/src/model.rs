//! The core's results, read from their JSON Schemas into the few shapes that the bindings have.

use schemars::SchemaGenerator;
use schemars::generate::SchemaSettings;
use serde_json::{Map, Value};

use crate::prose;

pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Every list of names and every record.
#[derive(Default)]
pub struct Model {
    pub lists: Vec<NameList>,
    pub records: Vec<Record>,
}

/// A `named_enum!`.
pub struct NameList {
    pub name: String,
    pub doc: String,
    /// Later versions may add names.
    pub grows: bool,
    pub names: Vec<Name>,
}

pub struct Name {
    pub text: String,
    pub doc: String,
}

/// A struct.
pub struct Record {
    pub name: String,
    pub doc: String,
    /// The record that it extends in the bindings.
    pub base: Option<&'static str>,
    pub members: Vec<Member>,
}

pub struct Member {
    /// As JSON has it.
    pub name: String,
    pub doc: String,
    pub shape: Shape,
    /// Otherwise it is left out when it has its default.
    pub is_always_printed: bool,
    /// What it is when stored JSON lacks it.
    pub default: Option<Value>,
}

pub enum Shape {
    Boolean,
    Integer,
    Number,
    Text,
    /// Exact digits, as text in JSON.
    Decimal,
    AnyJson,
    /// A record or a list of names.
    Named(String),
    Nullable(Box<Shape>),
    Array(Box<Shape>),
    /// `keys` is a list of names; without it, a key is any text.
    Map {
        keys: Option<&'static str>,
        values: Box<Shape>,
    },
}

/// A generator whose definitions [`Model::read`] understands.
pub fn generator() -> SchemaGenerator {
    SchemaSettings::draft2020_12().for_serialize().into_generator()
}

impl Model {
    pub fn read(definitions: &Map<String, Value>) -> Result<Self> {
        let mut model = Self::default();
        for (name, schema) in definitions {
            if schema.get("x-grows").is_some() {
                model.lists.push(NameList::read(name, schema)?);
            } else {
                model.records.push(Record::read(name, schema)?);
            }
        }
        model.lists.sort_by(|left, right| left.name.cmp(&right.name));
        model.records.sort_by(|left, right| left.name.cmp(&right.name));
        Ok(model)
    }

    pub fn list(&self, name: &str) -> Option<&NameList> {
        self.lists.iter().find(|list| list.name == name)
    }

    /// A record's members, without those of its base.
    pub fn own_members<'a>(&self, record: &'a Record) -> Vec<&'a Member> {
        let base = self.records.iter().find(|other| Some(other.name.as_str()) == record.base);
        let inherited = base.map_or(&[][..], |base| &base.members);
        record.members.iter().filter(|member| inherited.iter().all(|other| other.name != member.name)).collect()
    }
}

/// Python needs each class to be defined before another names it.
pub fn parts_first(mut unplaced: Vec<Record>) -> Result<Vec<Record>> {
    let mut placed = Vec::new();
    while !unplaced.is_empty() {
        let is_ready = |record: &Record| !unplaced.iter().any(|other| record.needs(&other.name));
        let next = unplaced.iter().position(is_ready).ok_or("a result holds itself, which the bindings cannot read")?;
        placed.push(unplaced.remove(next));
    }
    Ok(placed)
}

fn doc(schema: &Value) -> String {
    prose::summary(schema["description"].as_str().unwrap_or_default())
}

impl NameList {
    fn read(name: &str, schema: &Value) -> Result<Self> {
        let undocumented = || format!("each name of {name} needs a doc comment");
        let mut names = Vec::new();
        for variant in schema["oneOf"].as_array().ok_or_else(undocumented)? {
            let text = variant["const"].as_str().ok_or_else(undocumented)?;
            names.push(Name { text: text.to_owned(), doc: doc(variant) });
        }
        Ok(Self { name: name.to_owned(), doc: doc(schema), grows: schema["x-grows"] == true, names })
    }
}

impl Record {
    fn read(name: &str, schema: &Value) -> Result<Self> {
        let properties = schema["properties"].as_object().filter(|_| schema.get("oneOf").is_none());
        let properties = properties.ok_or_else(|| format!("{name} must be a plain struct or a `named_enum!`"))?;
        let required = schema["required"].as_array().map_or(&[][..], Vec::as_slice);
        let mut members = Vec::new();
        for (member, schema) in properties {
            let is_always_printed = required.iter().any(|other| other == member);
            let read = Member::read(member, schema, is_always_printed);
            members.push(read.map_err(|fault| format!("{name}.{member}: {fault}"))?);
        }
        Ok(Self { name: name.to_owned(), doc: doc(schema), base: None, members })
    }

    pub fn needs(&self, name: &str) -> bool {
        self.base == Some(name) || self.members.iter().any(|member| member.shape.mentions(name))
    }
}

impl Member {
    fn read(name: &str, schema: &Value, is_always_printed: bool) -> Result<Self> {
        let shape = Shape::read(schema)?;
        // A schema states no default that would be left out.
        let default = match (schema.get("default"), &shape, is_always_printed) {
            (Some(stated), _, _) => Some(stated.clone()),
            (None, Shape::Nullable(_) | Shape::AnyJson, _) => Some(Value::Null),
            (None, _, true) => None,
            (None, Shape::Array(_), false) => Some(Value::Array(Vec::new())),
            (None, Shape::Map { .. }, false) => Some(Value::Object(Map::new())),
            (None, Shape::Boolean, false) => Some(false.into()),
            (None, Shape::Integer, false) => Some(0.into()),
            (None, Shape::Text, false) => Some("".into()),
            (None, _, false) => return Err("it may be left out, so make it an Option".into()),
        };
        Ok(Self { name: name.to_owned(), doc: doc(schema), shape, is_always_printed, default })
    }
}

impl Shape {
    fn read(schema: &Value) -> Result<Self> {
        if let Some(name) = schema["$ref"].as_str().and_then(|target| target.strip_prefix("#/$defs/")) {
            return Ok(Self::Named(name.to_owned()));
        }
        if let Some(choices) = schema["anyOf"].as_array() {
            return match choices.as_slice() {
                [present, null] if null["type"] == "null" => Ok(Self::Nullable(Self::read(present)?.into())),
                _ => Err("the bindings have no unions".into()),
            };
        }
        match &schema["type"] {
            Value::Null => Ok(Self::AnyJson),
            Value::Array(types) => match types.as_slice() {
                [present, null] if null == "null" => Ok(Self::Nullable(Self::of_type(present, schema)?.into())),
                _ => Err("the bindings have no unions".into()),
            },
            single => Self::of_type(single, schema),
        }
    }

    fn of_type(json_type: &Value, schema: &Value) -> Result<Self> {
        Ok(match (json_type.as_str(), schema.get("items"), schema.get("additionalProperties")) {
            (Some("boolean"), _, _) => Self::Boolean,
            (Some("integer"), _, _) => Self::Integer,
            (Some("number"), _, _) => Self::Number,
            (Some("string"), _, _) => Self::Text,
            (Some("array"), Some(items), _) => Self::Array(Self::read(items)?.into()),
            (Some("object"), _, Some(values)) => Self::Map { keys: None, values: Self::read(values)?.into() },
            _ => return Err(format!("the bindings have no type for {schema}").into()),
        })
    }

    fn mentions(&self, name: &str) -> bool {
        match self {
            Self::Named(own) => own == name,
            Self::Nullable(inner) | Self::Array(inner) => inner.mentions(name),
            Self::Map { keys, values } => *keys == Some(name) || values.mentions(name),
            _ => false,
        }
    }
}
