//! Adding and removing agents.

use super::placement::start_pose;
use super::runner::Simulation;
use crate::definition::{Scalar, Type};
use crate::diagnostic::Error;
use crate::diagnostic::catalogue::world as say;
use crate::engine::random::scramble;
use crate::world::geometry::Point;
use crate::world::limits;
use crate::world::state::{AgentId, Blackboard, Extras, Life, NOBODY, RandomStream, lengthen};

/// Gives bodies to the next agents of a group, at a point or else at its start. `start_machines` must follow.
pub fn add_bodies(sim: &mut Simulation, group: usize, count: usize, at: Option<Point>) -> Result<(), Error> {
    if sim.population() + count > limits::AGENTS {
        return Err(say::too_many_in_world().into());
    }
    let (crowd, seed) = (&sim.crowds[group], sim.seed());
    let (env, crowd_ids) = (&mut sim.env, crowd.capacity().max(crowd.population() + count));
    let known = env.rosters[group].ids.len();
    let mut fresh_id = env.agents.len() as u32;
    env.agents.grow(env.agents.len() + crowd_ids.saturating_sub(known).saturating_sub(env.spare_ids.len()))?;
    lengthen(&mut env.rosters[group].ids, crowd_ids, NOBODY)?;
    for id in &mut env.rosters[group].ids[known..] {
        *id = env.spare_ids.pop().unwrap_or(fresh_id);
        fresh_id += u32::from(*id == fresh_id);
    }
    for (crowd_id, rank) in crowd.next_ids().zip(crowd.population()..crowd.population() + count) {
        let agent = env.rosters[group].ids[crowd_id as usize];
        let mut random = RandomStream::new(scramble(seed << 32 | u64::from(env.steps)) ^ scramble(agent.into()));
        let pose = start_pose(&sim.setting, group, rank, at, &mut random);
        env.agents.put(agent, pose);
        let (goal, group) = (pose.at, group as u8);
        let index = agent as usize;
        env.agents.boards[index] =
            Blackboard { goal, target: NOBODY, sender: NOBODY, crowd_id, group, ..Blackboard::default() };
        (env.agents.extras[index], env.agents.lives[index]) = (Extras::default(), Life::Inactive);
        env.touched.push(agent);
    }
    sim.setting.groups[group].terrain.walls.take_work();
    sim.setting.sight.take_work();
    Ok(())
}

/// Starts the machines of agents that `add_bodies` has placed.
pub fn start_machines(sim: &mut Simulation, group: usize, count: usize) {
    let mut vars = Vec::new();
    for var in &sim.scene().groups[group].vars {
        vars.extend(sim.crowds[group].program().variable_id(&var.name).map(|id| (id, var.value)));
    }
    sim.run(group, &mut |mut crowd| crowd.add(count, &vars));
}

/// Must be followed by `forget_removed`.
pub fn remove_agent(sim: &mut Simulation, agent: AgentId) {
    let board = sim.env.agents.boards[agent as usize];
    let roster = &mut sim.env.rosters[board.group as usize];
    if sim.crowds[board.group as usize].remove(board.crowd_id).is_ok() {
        roster.living -= u32::from(sim.env.agents.is_alive(agent));
        sim.env.agents.lives[agent as usize] = Life::Absent;
    }
}

/// Clears every reference to agents that have gone, before their ids can be handed out again.
pub fn forget_removed(sim: &mut Simulation) {
    let env = &mut sim.env;
    let lives = &env.agents.lives[..];
    for board in &mut env.agents.boards {
        forget_if_absent(lives, &mut board.target);
        forget_if_absent(lives, &mut board.sender);
    }
    let mut forget = |cell: &mut f64| {
        if let Scalar::Agent(Some(mut agent)) = Scalar::from_cells(Type::Agent, [*cell; 2]) {
            forget_if_absent(lives, &mut agent);
            *cell = if agent == NOBODY { Type::Agent.nothing().as_f64() } else { *cell };
        }
    };
    sim.crowds.iter_mut().for_each(|crowd| crowd.each_cell(Type::Agent, &mut forget));
    for roster in &mut env.rosters {
        let members = roster.members.iter_mut().zip(&sim.setting.compiled().member_kinds);
        members.filter(|member| *member.1 == Type::Agent).flat_map(|member| member.0).for_each(&mut forget);
    }
    env.bullets.iter_mut().for_each(|bullet| forget_if_absent(lives, &mut bullet.shooter));
    env.despawning.retain(|&agent| lives[agent as usize] != Life::Absent);
    sim.watch.followed = sim.watch.followed.filter(|&agent| env.agents.is_present(agent));
}

/// `NOBODY` is looked up as the last id, and stays `NOBODY` either way. That saves a branch that is hard to predict.
fn forget_if_absent(lives: &[Life], agent: &mut AgentId) {
    if let Some(Life::Absent) = lives.get((*agent as usize).min(lives.len().wrapping_sub(1))) {
        *agent = NOBODY;
    }
}
