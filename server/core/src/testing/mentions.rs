//! The names of the script that a test file mentions.

use super::TestFile;
use super::directive::span_in;
use super::file::Expectation;
use crate::language::NameKind;
use crate::syntax::Span;

/// It means the script's last definition of the name.
#[derive(Debug, PartialEq)]
pub struct Mention<'f> {
    pub kind: NameKind,
    pub name: &'f str,
    /// Without quotes, and without the `.2` of a nested rule. Any valid name can be written over it.
    pub span: Span,
}

impl TestFile {
    /// In the order of the file.
    pub fn mentions(&self) -> Vec<Mention<'_>> {
        let expectations = self.tests.iter().flat_map(|test| &test.expectations);
        expectations.flat_map(Expectation::mentions).collect()
    }
}

impl Expectation {
    pub(super) fn mentions(&self) -> Vec<Mention<'_>> {
        let text = &self.text;
        let Some(directive) = &self.directive else {
            let name = text.value.split('.').next().unwrap_or_default();
            return vec![Mention {
                kind: NameKind::Rule,
                name,
                span: text.span_of(0..name.len()),
            }];
        };
        let mentions = directive.names().filter_map(|node| {
            Some(Mention {
                kind: node.reference_kind()?,
                name: node.name(),
                span: span_in(text, node.name_span()),
            })
        });
        mentions.collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::{Edit, apply_edits};

    #[test]
    fn each_name_can_be_replaced_where_it_stands() {
        let file = |[attack, zone, go]: [&str; 3]| {
            format!(
                r#"[[test]]
                holds = ["{attack}.2", '{attack}']
                told = ["(do our {{2}} (pos \"{zone}\") \"{go}\")", '(do our 2 (pos "{zone}"))']
                not-told = ["""
                    (do our {{2}} \
                        (pos (reg "{zone}" (null))))"""]"#
            )
        };
        let text = file(["Attack", "Box", "Box"]);
        let read = TestFile::read(&text);
        let edits = read.mentions().into_iter().map(|mention| {
            Edit::replace(
                mention.span,
                format!("{}_{}", mention.kind.noun(), mention.name),
            )
        });
        assert_eq!(
            apply_edits(&text, &Vec::from_iter(edits)),
            file(["rule_Attack", "region_Box", "action_Box"])
        );
    }
}
