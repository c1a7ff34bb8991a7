use super::{board, france};
use crate::rules::board::Board;
use crate::rules::{atlas, orders};

/// Checks lines of `text => what it is read as`, and reports every miss at once.
fn check(board: &Board, cases: &str) {
    let describe = |order: &orders::Order| {
        let count = order.count.map(|count| format!(" {count}")).unwrap_or_default();
        format!("{:?}{count} {}", order.verb, order.place.map_or("-", atlas::name))
    };
    let miss = |case: &str| {
        let (text, expected) = case.split_once(" =>").unwrap();
        let read = orders::read(text, board).iter().map(describe).collect::<Vec<_>>().join(", ");
        (read != expected.trim()).then(|| format!("{case}, but got: {read}"))
    };
    let misses: Vec<_> = cases.lines().filter_map(miss).collect();
    assert!(misses.is_empty(), "{}", misses.join("\n"));
}

#[test]
fn reads_plain_orders() {
    check(
        &france(),
        "Raise a new army in France. => Raise France
        Build factories in France. => Industry France
        Fortify France. => Fortify France
        Move our armies to France, on the border with Belgium. => Move France
        Invade Belgium from France. => Invade Belgium
        Propose an alliance to Spain. => Ally Spain
        Offer Italy a trade agreement. => Trade Italy
        Impose an embargo on Germany. => Embargo Germany
        Lift the trade embargo on Germany. => LiftEmbargo Germany
        Offer peace to Germany. => Peace Germany
        End the war with Germany. => Peace Germany
        Commission a national opera. =>",
    );
}

#[test]
fn a_purpose_is_not_an_order() {
    check(
        &france(),
        "Raise a new army in France, for the coming invasion of Belgium. => Raise France
        Raise a new army in France to take Belgium. => Raise France
        Build factories in France to supply the attack on Spain. => Industry France
        Move our armies to France, on the border with Belgium, ready to attack. => Move France
        Send troops to the Spanish border to attack Spain. => Move Spain
        Invade Belgium from France, with every army we have, and hold it. => Invade Belgium
        Invade Belgium from France before it can prepare, even if losses are heavy. => Invade Belgium
        Invade Belgium from France as the next step of the campaign. => Invade Belgium
        Fortify France against an attack by Germany. => Fortify France
        Propose an alliance to Spain against Germany. => Ally Spain
        Offer peace to Germany, to end the war. => Peace Germany
        Impose an embargo on Germany to weaken it before we attack. => Embargo Germany",
    );
}

#[test]
fn reads_orders_as_models_write_them() {
    check(
        &france(),
        "Order the 1st Army to launch a full-scale offensive against Belgian positions. => Invade Belgium
        Send our forces to seize Luxembourg. => Invade Luxembourg
        Declare war on the UK! => Invade United Kingdom
        Invade Belgium, Germany's neighbour. => Invade Belgium
        Cut off all trade with Italy. => Embargo Italy
        March into Switzerland => Invade Switzerland
        Annex Belgium and Luxembourg. => Invade Belgium, Invade Luxembourg
        Mobilize two new infantry divisions and deploy them to the Italian border. => Raise 2 -, Move Italy
        Recruit an army, then attack Spain. => Raise -, Invade Spain
        Invest heavily in French heavy industry and railways. => Industry France
        Strengthen our defences along the German frontier. => Fortify Germany
        Send envoys to the U.S. to negotiate a military alliance. => Ally United States
        Strike a trade deal with the Dutch. => Trade Netherlands
        Sign a non-aggression pact with Côte d'Ivoire. => Peace Ivory Coast
        Invade Niger. => Invade Niger
        Sanction the Nigerian government. => Embargo Nigeria
        Attack Papua New Guinea. => Invade Papua New Guinea
        Embargo the Democratic Republic of the Congo. => Embargo Democratic Republic of the Congo",
    );
}

#[test]
fn talk_of_an_invasion_starts_none() {
    check(
        &france(),
        "Do not invade Belgium. => Hold Belgium
        Don't attack Spain, but fortify France. => Hold Spain, Fortify France
        Under no circumstances attack Italy, or provoke it. => Hold Italy
        Cancel the invasion of Belgium. => Hold Belgium
        Call off the attack on Belgium. => Hold Belgium
        Prepare for an invasion of Belgium. => Move Belgium
        Prepare to invade Belgium. => Move Belgium
        Begin preparations for the invasion of Belgium. => Move Belgium
        Defend against an invasion from Germany. => Fortify Germany
        Prepare for a German invasion. => Fortify Germany
        If Germany arms, attack Germany. => Hold Germany
        Warn Spain that we could attack. =>
        Draw up plans to conquer Italy. =>",
    );
}

#[test]
fn an_empire_is_known_by_its_name_and_its_people() {
    check(
        &board("Cr0wnsAndCo1onies900", "French Republic"),
        "Propose an alliance to the British Empire. => Ally United Kingdom
        Offer Austria-Hungary a trade agreement. => Trade Austria
        Offer peace to the Ottomans. => Peace Turkey
        Invade Libya from Tunisia. => Invade Libya
        Move two armies from France to Algeria. => Move 2 Algeria",
    );
}
