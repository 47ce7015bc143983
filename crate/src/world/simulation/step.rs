//! The order of things in a step.

use super::bullets::fly_bullets;
use super::messages::{apply_effects, deliver_control};
use super::population::{forget_removed, remove_agent};
use super::runner::Simulation;
use super::separation::separate;
use crate::compile::heap_sort;
use crate::diagnostic::Error;
use crate::diagnostic::catalogue::world as say;
use crate::engine::Crowd;
use crate::world::state::{AgentId, Course, NOBODY, STEP, steps_in};

/// In a world of up to this many, every agent's course is kept, so that one picked while paused can show its path.
const FEW: usize = 1_000;
/// How often each crowd puts its agents in order of id, which is the order of the world's own data in memory.
const TIDY_STEPS: u32 = 32;

/// Makes one fixed step, on what is left of the budget.
pub fn step(sim: &mut Simulation) -> Result<(), Error> {
    sim.begin();
    sim.env.steps = sim.env.steps.saturating_add(1);
    clear_courses(sim);
    sim.env.pointer.advance(&sim.setting);
    press_auto_controls(sim);
    for group in 0..sim.crowds.len() {
        sim.run(group, &mut |mut crowd| crowd.tick(STEP));
    }
    fly_bullets(sim);
    apply_effects(sim);
    separate(&mut sim.env, &sim.setting);
    sim.env.commit_moves();
    remove_despawned(sim);
    sim.env.refresh_senses(&sim.setting, &mut sim.crowds);
    if sim.env.steps.is_multiple_of(TIDY_STEPS) {
        sim.crowds.iter_mut().for_each(Crowd::tidy);
    }
    if sim.budget.end_step() {
        sim.fail(say::world_over_budget());
    }
    sim.end()
}

fn clear_courses(sim: &mut Simulation) {
    let env = &mut sim.env;
    if env.keeps_courses || !sim.setting.separating.is_empty() {
        env.agents.courses.fill(Course::STANDING);
    } else if let Some(course) = env.agents.courses.get_mut(env.followed as usize) {
        *course = Course::STANDING;
    }
    env.keeps_courses = !sim.setting.separating.is_empty() || env.agents.len() <= FEW;
    env.followed = sim.watch.followed.unwrap_or(NOBODY);
}

fn press_auto_controls(sim: &mut Simulation) {
    for index in 0..sim.scene().controls.len() {
        if let Some(seconds) = sim.scene().controls[index].auto
            && !sim.env.pointer.is_taken_over
            && sim.env.steps.is_multiple_of(steps_in(seconds))
        {
            deliver_control(sim, index);
        }
    }
}

fn remove_despawned(sim: &mut Simulation) {
    // Sorted, because the order of removal decides which ids are handed out next.
    let mut due: Vec<AgentId> = Vec::new();
    let env = &mut sim.env;
    env.despawning.retain(|&agent| {
        let stays = env.agents.extras[agent as usize].despawns_at > env.steps;
        if !stays {
            due.push(agent);
        }
        stays
    });
    if !due.is_empty() {
        heap_sort(&mut due);
        due.into_iter().for_each(|agent| remove_agent(sim, agent));
        forget_removed(sim);
    }
}
