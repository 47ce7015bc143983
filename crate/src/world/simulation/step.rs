//! Time, and the order of things in a step.

use super::agents::Course;
use super::{AgentId, Churn, Life, NOBODY, STEP, STEPS_PER_SECOND, World, steps_in};
use crate::compile::UNITS_PER_SECOND;
use crate::definition::Error;
use crate::diagnostic::catalogue::world as say;
use crate::engine::Crowd;
use crate::world::limits;

const UNITS_PER_STEP: f64 = UNITS_PER_SECOND / STEPS_PER_SECOND;
/// Few enough that any of them may be picked, while paused, to see its path.
const FEW: usize = 1_000;
/// Often enough that few agents are out of order, and seldom enough to cost next to nothing.
const TIDY_STEPS: u32 = 32;

impl World {
    /// Lets `dt` seconds pass, and returns how many steps are now due. It is for the caller to make or drop them.
    pub fn advance(&mut self, dt: f64) -> Result<u32, Error> {
        if !(0.0..=limits::SECONDS).contains(&dt) {
            return Err(say::bad_world_dt(dt).into());
        }
        let total = self.remainder + (dt * UNITS_PER_SECOND).round();
        let due = (total / UNITS_PER_STEP).floor();
        self.remainder = total - due * UNITS_PER_STEP;
        Ok(due as u32)
    }

    /// Makes every step that `dt` seconds bring due.
    pub fn tick(&mut self, dt: f64) -> Result<(), Error> {
        (0..self.advance(dt)?).try_for_each(|made| if made == 0 { self.step() } else { self.step_on() })
    }

    /// How far the present moment is from the last step to the next, from 0 up to 1.
    pub fn progress(&self) -> f64 {
        self.remainder / UNITS_PER_STEP
    }

    /// One fixed step.
    pub fn step(&mut self) -> Result<(), Error> {
        self.churn = Churn::default();
        self.step_on()
    }

    /// One more step, which shares the budget of those since the last [`step`](Self::step).
    pub fn step_on(&mut self) -> Result<(), Error> {
        self.begin();
        self.stage.steps = self.stage.steps.saturating_add(1);
        self.clear_courses();
        self.stage.pointer.advance(&self.setting);
        self.press_unattended();
        for group in 0..self.crowds.len() {
            self.run(group, &mut |mut crowd| crowd.tick(STEP));
        }
        self.fly_bullets();
        self.apply_effects();
        self.stage.separate(&self.setting);
        self.stage.commit_moves();
        self.remove_leavers();
        self.stage.perceive(&self.setting, &mut self.crowds);
        if self.stage.steps.is_multiple_of(TIDY_STEPS) {
            self.crowds.iter_mut().for_each(Crowd::tidy);
        }
        if self.churn.end_step() {
            self.fail(say::world_over_budget());
        }
        self.end()
    }

    /// Starts a step or an input.
    pub(super) fn begin(&mut self) {
        (self.stage.work, self.stage.outbox.traffic) = (0, 0);
        self.churn.begin(self.population());
        self.watch.begin(&self.setting, &self.stage, &mut self.crowds);
    }

    pub(super) fn end(&mut self) -> Result<(), Error> {
        if self.stage.work > limits::WORK {
            self.fail(say::too_much_sensing());
        }
        if self.churn.is_runaway() {
            self.fail(say::world_over_budget());
        }
        self.watch.trip = self.find_trip();
        self.failure.take().map_or(Ok(()), Err)
    }

    fn clear_courses(&mut self) {
        let stage = &mut self.stage;
        if stage.keeps_courses || !self.setting.separating.is_empty() {
            stage.agents.courses.fill(Course::STANDING);
        } else if let Some(course) = stage.agents.courses.get_mut(stage.followed as usize) {
            *course = Course::STANDING;
        }
        stage.keeps_courses = !self.setting.separating.is_empty() || stage.agents.len() <= FEW;
        stage.followed = self.watch.followed.unwrap_or(NOBODY);
    }

    fn press_unattended(&mut self) {
        for index in 0..self.scene().controls.len() {
            if let Some(seconds) = self.scene().controls[index].auto
                && !self.stage.pointer.is_attended
                && self.stage.steps.is_multiple_of(steps_in(seconds))
            {
                self.deliver_control(index);
            }
        }
    }

    fn remove_leavers(&mut self) {
        // Sorted, because the order of removal decides which ids are handed out next.
        let mut due: Vec<u64> = Vec::new();
        let stage = &mut self.stage;
        stage.leaving.retain(|&agent| {
            let stays = stage.agents.extras[agent as usize].leaves_at > stage.steps;
            if !stays {
                due.push(agent.into());
            }
            stays
        });
        if !due.is_empty() {
            crate::compile::sort(&mut due);
            due.into_iter().for_each(|agent| self.take_out(agent as AgentId));
            self.forget_the_absent();
        }
    }

    /// Must be followed by `forget_the_absent`.
    pub(super) fn take_out(&mut self, agent: AgentId) {
        let mind = self.stage.agents.minds[agent as usize];
        let cast = &mut self.stage.casts[mind.group as usize];
        if self.crowds[mind.group as usize].remove(mind.slot).is_ok() {
            cast.living -= u32::from(self.stage.agents.is_alive(agent));
            self.stage.agents.lives[agent as usize] = Life::Absent;
        }
    }

    /// Clears every reference to agents that have gone, before their ids can be handed out again.
    pub(super) fn forget_the_absent(&mut self) {
        let stage = &mut self.stage;
        let lives = &stage.agents.lives[..];
        for mind in &mut stage.agents.minds {
            forget_if_absent(lives, &mut mind.target);
            forget_if_absent(lives, &mut mind.sender);
        }
        stage.bullets.iter_mut().for_each(|bullet| forget_if_absent(lives, &mut bullet.shooter));
        stage.leaving.retain(|&agent| lives[agent as usize] != Life::Absent);
        self.watch.followed = self.watch.followed.filter(|&agent| stage.agents.is_present(agent));
    }
}

/// Nobody may be forgotten too, which saves a branch that is hard to predict.
#[inline(always)]
fn forget_if_absent(lives: &[Life], agent: &mut AgentId) {
    if let Some(Life::Absent) = lives.get((*agent as usize).min(lives.len().wrapping_sub(1))) {
        *agent = NOBODY;
    }
}
