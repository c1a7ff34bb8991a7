//! The window as a person uses it: by the words on it.

use fantoccini::{Client, Locator, elements::Element, key::Key};
use serde_json::Value;

use crate::rig::eventually;

const AXE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../node_modules/axe-core/axe.min.js");

pub struct Window(pub Client);

impl Window {
    /// The last match, which is the one in a dialog if any is open.
    pub async fn find(&self, xpath: &str) -> Element {
        eventually(xpath, async || self.0.find_all(Locator::XPath(xpath)).await.ok()?.pop()).await
    }

    pub async fn click(&self, xpath: &str) {
        eventually(xpath, async || self.find(xpath).await.click().await.ok()).await;
    }

    /// An enabled button, menu item or choice with these words.
    pub async fn press(&self, words: &str) {
        let control = r#"self::button[not(@disabled)] or self::label or @role="menuitem""#;
        let named = format!(r#"@aria-label="{words}" or .//text()[normalize-space()="{words}"]"#);
        self.click(&format!("//*[{control}][{named}]")).await;
    }

    pub async fn field(&self, label: &str) -> Element {
        let control = "self::input or self::textarea or self::select or @contenteditable";
        let named = format!(r#"@aria-label="{label}" or @id=//label[.="{label}"]/@for"#);
        self.find(&format!("//*[{control}][{named}][ancestor::dialog or not(//dialog)]")).await
    }

    /// Replaces what the field holds.
    pub async fn fill(&self, label: &str, text: &str) {
        let field = self.field(label).await;
        field.send_keys(&format!("{}a{}", Key::Control, Key::Null)).await.unwrap();
        field.send_keys(text).await.unwrap();
    }

    pub async fn select(&self, label: &str, option: &str) {
        let script = format!(
            "const [select] = arguments;
             select.value = [...select.options].find((option) => option.text.startsWith({option:?})).value;
             select.dispatchEvent(new Event('change', {{ bubbles: true }}))"
        );
        self.run(&script, Some(&self.field(label).await)).await;
    }

    pub async fn run(&self, script: &str, element: Option<&Element>) -> Value {
        self.0.execute(script, element.map(|it| serde_json::json!(it)).into_iter().collect()).await.unwrap()
    }

    pub async fn text(&self) -> String {
        self.run("return document.body.textContent", None).await.as_str().unwrap().into()
    }

    pub async fn sees(&self, words: &str) {
        eventually(words, async || self.text().await.contains(words).then_some(())).await;
    }

    /// Waits until play has come to rest in this round.
    pub async fn reaches(&self, round: u32) {
        self.find(&format!(r#"//header[.//p[substring-after(., "Round ")="{round}"]]//button[.="Plan"]"#)).await;
    }

    pub async fn advance_to(&self, round: u32) {
        self.press("Advance week").await;
        self.reaches(round).await;
    }

    pub async fn is_accessible(&self) {
        if self.run("return 'axe' in window", None).await == false {
            self.run(&std::fs::read_to_string(AXE).unwrap(), None).await;
        }
        let audit = "const [done] = arguments;
            axe.run({ resultTypes: ['violations'], preload: false }).then(({ violations }) => done(violations
                .filter(({ impact }) => impact === 'serious' || impact === 'critical')
                .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`))))";
        let faults = self.0.execute_async(audit, Vec::new()).await.unwrap();
        assert_eq!(faults, serde_json::json!([]), "{faults:#}");
    }
}
