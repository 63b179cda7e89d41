use std::collections::{HashMap, HashSet};

#[derive(Clone, Debug, PartialEq)]
pub struct Column {
    pub name: String,
    /// A [`Kind`]'s name, or a database's own name for the type.
    pub type_name: String,
}

/// What a column's cells are meant to be. SQLite, for one, lets them be anything else.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Number,
    Text,
    Bool,
    Date,
    DateTime,
    Time,
    Other,
}

impl Column {
    pub fn new(name: impl Into<String>, type_name: impl Into<String>) -> Column {
        Column { name: name.into(), type_name: type_name.into() }
    }

    pub fn is_json(&self) -> bool {
        matches!(&*self.type_name, "json" | "jsonb")
    }

    pub fn kind(&self) -> Kind {
        match self.type_name.trim_end_matches("unsigned").trim_end() {
            "number" | "numeric" | "decimal" | "real" | "float" | "float4" | "float8" | "double" => Kind::Number,
            "integer" | "int" | "int2" | "int4" | "int8" | "tinyint" | "smallint" | "mediumint" | "bigint" | "year" => {
                Kind::Number
            }
            "text" | "varchar" | "char" | "bpchar" | "name" | "tinytext" | "mediumtext" | "longtext" | "enum" => {
                Kind::Text
            }
            "boolean" | "bool" => Kind::Bool,
            "date" => Kind::Date,
            "datetime" | "timestamp" | "timestamptz" => Kind::DateTime,
            "time" => Kind::Time,
            _ => Kind::Other,
        }
    }
}

impl From<(String, String)> for Column {
    fn from((name, type_name): (String, String)) -> Column {
        Column { name, type_name }
    }
}

/// A repeated name gets a number, as in `id_2`.
pub(crate) fn number_repeats(columns: &mut [Column]) {
    let mut taken: HashSet<String> = columns.iter().map(|column| column.name.clone()).collect();
    let mut last_numbers = HashMap::new();
    for Column { name, .. } in columns {
        let number = last_numbers.entry(name.clone()).and_modify(|number| *number += 1).or_insert(1);
        if *number > 1 {
            while !taken.insert(format!("{name}_{number}")) {
                *number += 1;
            }
            *name = format!("{name}_{number}");
        }
    }
}
