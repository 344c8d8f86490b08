//! The core's results as the records that uniffi can carry. They cross as the JSON that both are generated from.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{CounterfoilError, Result};

pub(crate) fn to_record<R: DeserializeOwned>(core: &impl Serialize) -> Result<R> {
    serde_json::from_str(&to_json(core)?).map_err(unconvertible)
}

pub(crate) fn to_json(value: &impl Serialize) -> Result<String> {
    serde_json::to_string(value).map_err(unconvertible)
}

fn unconvertible(fault: serde_json::Error) -> CounterfoilError {
    CounterfoilError::InvalidOption(fault.to_string())
}

/// The message that `requireValid` throws, if it does.
pub(crate) fn failure(required: Result<()>) -> Option<String> {
    required.err().map(|error| error.to_string())
}

/// A member that holds any JSON, which Swift and Kotlin get as text.
pub(crate) mod json_text {
    use serde::ser::Error;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};
    use serde_json::value::RawValue;

    pub(crate) fn serialize<S: Serializer>(json: &Option<String>, serializer: S) -> Result<S::Ok, S::Error> {
        let value = json.as_deref().map(serde_json::from_str::<&RawValue>).transpose();
        value.map_err(S::Error::custom)?.serialize(serializer)
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
        Ok(Option::<&RawValue>::deserialize(deserializer)?.map(|value| value.get().to_owned()))
    }
}
