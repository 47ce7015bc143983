//! How the engine's calls reach the built-ins.

use crate::engine::{Calls, Host};
use crate::world::behaviour::{Batch, Run, run_of};
use crate::world::limits;
use crate::world::state::{AgentId, Environment, Setting};
use crate::world::vocabulary::Site;

/// The host of one group's crowd.
pub struct GroupHost<'a> {
    pub env: &'a mut Environment,
    pub setting: &'a Setting,
    pub group: usize,
    /// Room for the ids in a batch of calls.
    pub callers: &'a mut [AgentId],
}

impl Host for GroupHost<'_> {
    fn call(&mut self, site_index: u32, calls: &mut Calls) {
        let (env, setting, group) = (&mut *self.env, self.setting, self.group);
        let (site, own) = (&setting.compiled().sites[site_index as usize], &setting.groups[group]);
        if env.work > limits::SENSE_WORK {
            return give_up(site, calls);
        }
        let (lanes, own_ids, ids) = (calls.lanes, calls.ids, &env.rosters[group].ids[..]);
        let agents = &mut self.callers[..lanes.len()];
        for index in 0..lanes.len() {
            agents[index] = ids[own_ids[usize::from(lanes[index])] as usize];
        }
        let batch = &mut Batch { setting, group: own, site, agents, calls };
        match run_of(site) {
            Run::Sense(sense) => sense(env, batch),
            _ if env.is_dry_run => {}
            Run::Act(act) => act(env, batch),
            Run::Effect(_) => postpone(env, batch, site_index),
        }
        env.work += own.terrain.walls.take_work() + setting.sight.take_work();
    }
}

#[inline(never)]
fn postpone(env: &mut Environment, batch: &mut Batch, site: u32) {
    batch.each(env, |env, call| {
        env.outbox.push(call.agent, site, (0..call.arguments.len()).map(|index| call.number(index)))
    });
}

/// Senses find nothing for the rest of a step that is past its limit.
#[cold]
fn give_up(site: &Site, calls: &mut Calls) {
    let Some(kind) = site.returns else { return };
    let nothing = kind.nothing().as_f64();
    for result in &calls.operands[..kind.width()] {
        calls.lanes.iter().for_each(|&lane| calls.cells[result.at(calls.first + usize::from(lane))] = nothing);
    }
}
