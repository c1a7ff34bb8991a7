//! What the other nations do with their week.

use super::atlas::{self, RegionId};
use super::board::NationId;
use super::news::armies;
use super::scenario::Difficulty;
use super::war::{self, ARMY};
use super::week::{MOST_FORTS, Week};

const FEWEST_EVENTS: usize = 3;
const ROUNDS_TO_ARMISTICE: u32 = 10;
const HOME_NEWS: [(&str, &str); 6] = [
    ("A record harvest in {}|Granaries overflow in {}", "Bread is cheaper than it has been for years in"),
    ("Dockers and drivers strike in {}|A general strike slows {}", "A quarrel over wages has stopped the freight of"),
    ("A new cabinet takes office in {}|{} goes to the polls", "Fresh faces promise a careful foreign policy for"),
    ("Storms sweep {}|Floods cut the roads of {}", "Soldiers are helping to clear the damage across"),
    ("{} hosts a trade fair|Markets rally in {}", "Foreign buyers are filling the hotels of"),
    ("A spy scandal shakes {}|{} expels two diplomats", "Stolen staff papers have embarrassed the government of"),
];

impl Week<'_> {
    pub fn move_rivals(&mut self, days: u16) {
        for (enemy, began) in self.board.wars.clone() {
            if began < self.board.round && self.board.wars.contains_key(&enemy) {
                self.wage_war(enemy, began);
            }
        }
        for _ in 0..(days / 7).clamp(1, 3) {
            if self.dice.chance(20) {
                self.start_a_war();
            }
            if self.dice.chance(25) {
                self.revolt();
            }
            self.develop();
        }
        for _ in 0..FEWEST_EVENTS.saturating_sub(self.events.len()) {
            self.develop();
        }
    }

    /// Half the news comes from the player's neighbours, where it matters and can be seen.
    fn any_rival(&mut self) -> Option<NationId> {
        let board = &*self.board;
        let mut regions = board.frontier(board.player);
        if regions.len() < 3 || self.dice.chance(50) {
            regions = (0..board.owners.len()).filter(|&region| board.owners[region] != board.player).collect();
        }
        self.dice.pick(&regions).map(|region| board.owners[region])
    }

    fn develop(&mut self) {
        let id = self.any_rival().unwrap_or(self.board.player);
        let (name, nation) = (self.name(id), &self.board.nations[id]);
        let seat = self.board.seat(id).unwrap_or(nation.home);
        let rival = id != self.board.player;
        match self.dice.below(6) {
            0 | 1 if rival && self.board.strength(id) <= nation.industry => self.arm(id, seat),
            2 if rival && nation.industry == nation.first_industry => {
                self.board.nations[id].industry += 1;
                let story = format!("**{name}** has built the works to supply one more army.");
                self.report("{} opens new steelworks|{} invests in heavy industry", &name, story);
            }
            3 if rival && self.board.forts[seat] < MOST_FORTS.min(nation.industry / 3) => {
                self.board.forts[seat] += 1;
                let story = format!("**{name}** is pouring concrete along the borders of {}.", atlas::name(seat));
                self.report("{} strengthens its border forts|{} digs new defences", &name, story);
            }
            _ => {
                let (headlines, story) = HOME_NEWS[self.dice.below(HOME_NEWS.len())];
                self.report(headlines, &name, format!("{story} **{name}**."));
            }
        }
    }

    fn arm(&mut self, nation: NationId, seat: RegionId) {
        self.board.raise(nation, seat);
        let (name, total) = (self.name(nation), armies(self.board.strength(nation)));
        let story = format!("**{name}** has raised another army and now fields {total}.");
        self.report("{} calls up its reserves|{} enlarges its army|{} votes a larger war budget", &name, story);
    }

    fn wage_war(&mut self, enemy: NationId, began: u32) {
        let player = self.board.player;
        if self.board.round - began >= ROUNDS_TO_ARMISTICE {
            self.board.wars.remove(&enemy);
            let (us, them) = (self.name(player), self.name(enemy));
            self.report("The guns fall silent in {}", &them, format!("{us} and **{them}** sign an armistice."));
        } else if let Some(target) = self.prey(enemy, |owner| owner == player) {
            self.attack(enemy, target);
        } else if let Some(seat) = self.board.seat(enemy)
            && self.board.strength(enemy) < self.board.nations[enemy].industry + 2
            && self.dice.chance(50)
        {
            self.arm(enemy, seat);
        }
    }

    fn start_a_war(&mut self) {
        let board = &*self.board;
        let player = board.player;
        let powers: Vec<_> = board.armies.iter().map(|army| army.owner).filter(|&owner| owner != player).collect();
        let Some(attacker) = self.dice.pick(&powers) else { return };
        let fair_game =
            |owner| !war::allied(board, attacker, owner) && (owner != player || board.difficulty > Difficulty::Normal);
        if let Some(target) = self.prey(attacker, fair_game) {
            if board.owners[target] == player {
                self.board.wars.entry(attacker).or_insert(self.board.round);
            }
            self.attack(attacker, target);
        }
    }

    /// The weakest bordering region that the attacker's whole army outnumbers.
    fn prey(&self, attacker: NationId, fair_game: impl Fn(NationId) -> bool) -> Option<RegionId> {
        let board = &*self.board;
        let targets = board.frontier(attacker).into_iter().filter(|&region| fair_game(board.owners[region]));
        let (defence, target) = targets.map(|region| (war::defence(board, region, attacker), region)).min()?;
        (board.strength(attacker) * ARMY > defence).then_some(target)
    }

    fn attack(&mut self, attacker: NationId, target: RegionId) {
        let Some(base) = atlas::neighbours(target).find(|&region| self.board.owners[region] == attacker) else {
            return;
        };
        self.board.march(attacker, |_| true, base, usize::MAX);
        self.fight(attacker, &[base], target);
    }

    /// Rivals' conquests do not last, which keeps a long game's map varied. The player's do.
    fn revolt(&mut self) {
        let board = &*self.board;
        let restless = |&region: &RegionId| {
            let (holder, founder) = (board.owners[region], board.first_owners[region]);
            holder != founder && holder != board.player && founder != board.player
        };
        let occupied: Vec<_> = (0..board.owners.len()).filter(restless).collect();
        let Some(&region) = occupied.get(self.dice.below(occupied.len().max(6))) else { return };
        let (holder, founder) = (self.name(board.owners[region]), board.first_owners[region]);
        if board.seat(founder).is_none() {
            self.board.proclaim(founder);
        }
        self.board.transfer(region, founder);
        self.board.raise(founder, region);
        let story =
            format!("A rising has driven out the garrison of {holder}. **{}** rules there again.", self.name(founder));
        self.report("{} throws off its occupiers|An uprising frees {}", atlas::name(region), story);
    }
}
