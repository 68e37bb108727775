//! The JSON text that the server writes into an autoscaling/v1 annotation, byte for byte.

use serde_json::Value;

/// Go prints a struct's fields as they were declared. This one order fits every struct in these annotations.
const FIELD_ORDER: &str = "type object pods resource containerResource external \
    target kind name apiVersion metricName metricSelector targetValue targetAverageUtilization targetAverageValue \
    selector averageValue container matchLabels matchExpressions key operator values \
    ScaleUp ScaleDown StabilizationWindowSeconds SelectPolicy Policies Tolerance Type Value PeriodSeconds";

pub fn text(value: &Value) -> String {
    match value {
        Value::Array(items) => format!("[{}]", items.iter().map(text).collect::<Vec<_>>().join(",")),
        Value::Object(map) => {
            let mut fields: Vec<_> = map.iter().collect();
            fields.sort_by_cached_key(|(name, _)| FIELD_ORDER.split(' ').position(|known| known == *name));
            let fields: Vec<_> = fields.into_iter().map(|(name, value)| field(name, value)).collect();
            format!("{{{}}}", fields.join(","))
        }
        scalar => scalar.to_string(),
    }
}

fn field(name: &str, value: &Value) -> String {
    // Labels are a map, whose keys Go sorts.
    let value = if name == "matchLabels" { value.to_string() } else { text(value) };
    format!("{}:{value}", Value::from(name))
}
