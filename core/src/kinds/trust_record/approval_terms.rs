//! Whether the terms of a person's approval fit a request. They are judged by signed times, never by the clock.

use std::collections::HashSet;

use crate::json::pointer::pointer_to;
use crate::json::value::Value;
use crate::time;
use crate::trust::supplied_policies::ApprovalRule;

/// What of an approval does not fit.
#[derive(Clone, Copy)]
pub(super) enum Misfit {
    Resource,
    Scope,
    /// An approval is used up by the first signal that it serves.
    SecondUse,
}

/// An expiry that cannot be read has passed, as it has for the gateway.
pub(super) fn had_expired(approval: Value<'_>, decided_at: time::Millis) -> bool {
    let expiry = approval.text("expiresAt").and_then(|text| time::parse_expiry(&text));
    expiry.is_none_or(|expiry| expiry.as_millisecond() <= decided_at)
}

/// How the gateway judges an approval that a policy reads by this rule.
pub(super) fn misfit(approval: Value<'_>, intent: Value<'_>, rule: &ApprovalRule) -> Option<Misfit> {
    let resource = at_path(intent, &rule.resource_path).and_then(resource_text);
    let Some(resource) = resource.filter(|resource| is_for(approval, resource)) else { return Some(Misfit::Resource) };
    let fits = match &rule.value_path {
        Some(path) => at_path(intent, path).and_then(Value::as_f64).is_some_and(|value| allows_number(approval, value)),
        None => allows_resource(approval, &resource),
    };
    (!fits).then_some(Misfit::Scope)
}

/// The target and every parameter, indexed once, since a caller may attach any number of approvals.
pub(super) struct RequestValues {
    resources: HashSet<String>,
    /// In rising order.
    numbers: Vec<f64>,
}

impl RequestValues {
    pub(super) fn of(intent: Value<'_>) -> Self {
        let parameters = intent.get("parameters").into_iter().flat_map(Value::all_members).map(|(_, value)| value);
        let with_elements = parameters.flat_map(|value| [value].into_iter().chain(value.elements()));
        let values: Vec<Value<'_>> = intent.get("target").into_iter().chain(with_elements).collect();
        let mut numbers: Vec<f64> = values.iter().filter_map(|value| value.as_f64()).collect();
        numbers.sort_by(f64::total_cmp);
        Self { resources: values.into_iter().filter_map(resource_text).collect(), numbers }
    }

    /// What could not fit under any rule, since neither the target nor any parameter would do.
    pub(super) fn certain_misfit(&self, approval: Value<'_>) -> Option<Misfit> {
        let resource = approval.string_at("/resourceId");
        let Some(resource) = resource.filter(|it| self.resources.contains(it)) else { return Some(Misfit::Resource) };
        // If any number is within a scope, then the lowest is, or the highest, or the first from its lower limit on.
        let limit = ["/scope/value", "/scope/value/min"].into_iter().find_map(|at| approval.pointer(at)?.as_f64());
        let from_limit = limit.and_then(|limit| self.numbers.get(self.numbers.partition_point(|&it| it < limit)));
        let mut likeliest = [self.numbers.first(), self.numbers.last(), from_limit].into_iter().flatten();
        let could_fit = allows_resource(approval, &resource) || likeliest.any(|&value| allows_number(approval, value));
        (!could_fit).then_some(Misfit::Scope)
    }
}

fn at_path<'a>(intent: Value<'a>, dotted_path: &str) -> Option<Value<'a>> {
    intent.pointer(&dotted_path.split('.').fold(String::new(), |parent, name| pointer_to(&parent, name)))
}

/// A string that is not empty, or a number as JavaScript spells it.
fn resource_text(value: Value<'_>) -> Option<String> {
    match value.as_str() {
        Some(text) => Some(text.into_owned()).filter(|text| !text.is_empty()),
        None => value.as_f64().map(|_| value.to_text()),
    }
}

fn is_for(approval: Value<'_>, resource: &str) -> bool {
    approval.text("resourceId").as_deref() == Some(resource)
}

fn allows_resource(approval: Value<'_>, resource: &str) -> bool {
    let scope = |name| approval.get("scope")?.text(name);
    scope("field").as_deref() == Some("resourceId")
        && scope("comparator").as_deref() == Some("eq")
        && scope("value").as_deref() == Some(resource)
}

pub(super) fn allows_number(approval: Value<'_>, value: f64) -> bool {
    let Some(scope) = approval.get("scope") else { return false };
    // Older approvals call the field `amount`.
    if !matches!(scope.text("field").as_deref(), Some("value" | "amount")) {
        return false;
    }
    let holds = |pointer, compare: fn(&f64, &f64) -> bool| {
        scope.pointer(pointer).and_then(Value::as_f64).is_some_and(|limit| compare(&value, &limit))
    };
    match scope.text("comparator").as_deref() {
        Some("eq") => holds("/value", f64::eq),
        Some("lt") => holds("/value", f64::lt),
        Some("lte") => holds("/value", f64::le),
        Some("gt") => holds("/value", f64::gt),
        Some("gte") => holds("/value", f64::ge),
        Some("between") => holds("/value/min", f64::ge) && holds("/value/max", f64::le),
        _ => false,
    }
}
