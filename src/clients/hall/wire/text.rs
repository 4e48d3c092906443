//! Writes payloads, and reads them so that no text from the network can drive a terminal.

use crate::api::one_line;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

/// A control character in JSON is an escape, or DEL, or begins with the byte C2 in UTF-8.
const SIGNS_OF_CONTROLS: [u8; 3] = [b'\\', 0x7f, 0xc2];

pub fn to_json(message: &impl Serialize) -> Vec<u8> {
    // These messages have only strings for keys, so writing them cannot fail.
    serde_json::to_vec(message).unwrap_or_default()
}

/// Reads a message. Each control character in its strings becomes a space, but a PGN keeps its lines.
pub fn from_json<T: DeserializeOwned>(payload: &[u8]) -> serde_json::Result<T> {
    if !SIGNS_OF_CONTROLS.iter().any(|sign| payload.contains(sign)) {
        return serde_json::from_slice(payload);
    }
    serde_json::from_value(without_controls(serde_json::from_slice(payload)?))
}

/// Returns text of several lines with no control character but the line feed.
pub fn harmless(text: &str) -> String {
    text.replace('\r', "").replace(|letter: char| letter.is_control() && letter != '\n', " ")
}

fn without_controls(value: Value) -> Value {
    let entry = |(key, value): (String, Value)| match value.as_str() {
        Some(pgn) if key == "pgn" => (key, harmless(pgn).into()),
        Some(_) | None => (one_line(&key), without_controls(value)),
    };
    match value {
        Value::String(text) => one_line(&text).into(),
        Value::Array(items) => items.into_iter().map(without_controls).collect(),
        Value::Object(entries) => Value::Object(entries.into_iter().map(entry).collect()),
        Value::Null | Value::Bool(_) | Value::Number(_) => value,
    }
}
