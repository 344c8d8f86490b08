//! A shop's refunds through the testing gateway, as JSON Lines. Only the heads of chains stay in memory.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use counterfoil::sign::{Gateway, Request, TrailItem};
use serde_json::{Value, json};

use crate::support::{Invented, Outcome};

const TRAILS: [&str; 6] = ["approvals", "caller-events", "execution-events", "intents", "refusals", "trust-records"];
const ITEMS_PER_PAYMENT: usize = 7;
const LARGEST_PAYMENT: f64 = 5000.0;

pub struct Traffic {
    gateway: Gateway,
    invented: Invented,
    is_policy_approved: bool,
}

impl Traffic {
    /// Writes the gateway's `key.pem` and `policies/` into the folder.
    pub fn start(folder: &Path) -> Outcome<Self> {
        let gateway = Gateway::new("benchmark");
        let (keys, policy): (Value, Value) = (gateway.public_keys().parse()?, gateway.policy().parse()?);
        let text = |value: &Value| value.as_str().map(str::to_owned).ok_or("expected a string");
        fs::write(folder.join("key.pem"), text(&keys["default"])?)?;
        let version = folder.join("policies").join(text(&policy["policyId"])?).join(text(&policy["policyVersion"])?);
        fs::create_dir_all(&version)?;
        fs::write(version.join("policy.json"), gateway.policy())?;
        Ok(Self { gateway, invented: Invented::new()?, is_policy_approved: false })
    }

    /// Writes the next `count` items into `evidence/`, in place of any that are there. Gives the files.
    pub fn write_period(&mut self, count: usize, folder: &Path) -> Outcome<Vec<PathBuf>> {
        let folder = folder.join("evidence");
        fs::create_dir_all(&folder)?;
        let paths = TRAILS.map(|name| folder.join(format!("{name}.jsonl")));
        let mut files = HashMap::new();
        for (trail, path) in TRAILS.into_iter().zip(&paths) {
            files.insert(trail, BufWriter::new(File::create(path)?));
        }
        let mut left = count;
        while left > 0 {
            for (trail, item) in self.next_items(left)? {
                writeln!(files.get_mut(trail).ok_or("no such trail")?, "{item}")?;
                left -= 1;
            }
        }
        files.values_mut().try_for_each(Write::flush)?;
        Ok(paths.into())
    }

    /// One request in eleven is refused. The last few items are bare sign-ins, so that no payment is cut short.
    fn next_items(&mut self, room: usize) -> Outcome<Vec<TrailItem>> {
        if !std::mem::replace(&mut self.is_policy_approved, true) {
            return Ok(vec![self.gateway.policy_approval()?]);
        }
        let amount = f64::from(self.invented.random.u16(..11_000)) / 2.0;
        let mut request = Request::at(self.invented.time());
        request.caller = format!("refund-agent-{}", self.invented.random.u8(..20));
        request.target = format!("orders/{}", self.invented.random.u32(1000..100_000));
        request.parameters = json!({"amount": amount, "currency": "EUR", "reason": "item returned"}).to_string();
        Ok(if room < ITEMS_PER_PAYMENT {
            vec![self.gateway.sign_in(&request)?]
        } else if amount > LARGEST_PAYMENT {
            vec![self.gateway.sign_in(&request)?, ("refusals", self.gateway.refusal(&request)?)]
        } else {
            self.gateway.serve(&request)?
        })
    }
}
