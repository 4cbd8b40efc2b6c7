//! Mends what real clients send and the protocol's strict types would refuse.

use serde_json::{Value, json};

use super::uri;

pub fn mend(message: &mut Value) {
    let Some(fields) = message.as_object_mut() else {
        return;
    };
    let method = fields.get("method").and_then(Value::as_str);
    let (is_initialize, is_shutdown) = (method == Some("initialize"), method == Some("shutdown"));
    match fields.get_mut("params") {
        Some(Value::Object(params)) if is_initialize => {
            // A value that a later protocol adds must not fail the start. `Abilities` reads the JSON.
            let capabilities = params.remove("capabilities");
            params.insert("capabilities".into(), json!({"experimental": capabilities}));
            params.remove("trace");
        }
        Some(params) if is_shutdown || params.is_null() => {
            fields.remove("params");
        }
        _ => {}
    }
    admit_uris(message);
}

fn admit_uris(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(admit_uris),
        Value::Object(fields) => {
            for (key, field) in fields {
                match field {
                    Value::String(text)
                        if key == "uri" || key.ends_with("Uri") || key == "cursorFile" =>
                    {
                        *text = uri::from_spelling(text).as_str().to_owned();
                    }
                    // An edit of ours, which comes back in a command.
                    Value::Object(files) if key == "changes" => {
                        let admit = |(file, edits): (String, _)| {
                            (uri::from_spelling(&file).as_str().into(), edits)
                        };
                        *files = std::mem::take(files).into_iter().map(admit).collect();
                    }
                    _ => admit_uris(field),
                }
            }
        }
        _ => {}
    }
}
