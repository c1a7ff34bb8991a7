// Writes map.json from Natural Earth's 1:110m countries (public domain, naturalearthdata.com).
// Run it where `npm install world-atlas topojson-client d3-geo` has been run: node draw-map.mjs > map.json
import { geoArea, geoCentroid, geoPath, geoProjection } from "d3-geo";
import { merge, neighbors } from "topojson-client";
import atlas from "world-atlas/countries-110m.json" with { type: "json" };

const pairs = (text, separator) => text.split(/,\s+/).map((pair) => pair.split(separator));
const LEFT_OUT = ["Antarctica", "Fr. S. Antarctic Lands", "Falkland Is.", "New Caledonia"];
const NAMES = new Map(
  pairs(
    `W. Sahara=Western Sahara, United States of America=United States, Dominican Rep.=Dominican Republic,
    Dem. Rep. Congo=Democratic Republic of the Congo, Congo=Republic of the Congo, Côte d'Ivoire=Ivory Coast,
    Central African Rep.=Central African Republic, Eq. Guinea=Equatorial Guinea, eSwatini=Eswatini,
    Solomon Is.=Solomon Islands, N. Cyprus=Cyprus, Somaliland=Somalia, Bosnia and Herz.=Bosnia and Herzegovina,
    Macedonia=North Macedonia, S. Sudan=South Sudan`,
    "=",
  ),
);
const SEA_LINKS = pairs(
  `United Kingdom/France, United Kingdom/Netherlands, United Kingdom/Norway, United Kingdom/Iceland, Iceland/Norway,
  Iceland/Greenland, Greenland/Canada, Denmark/Sweden, Denmark/Norway, Finland/Estonia, Spain/Morocco, Italy/Tunisia,
  Italy/Albania, Italy/Greece, Cyprus/Turkey, Cyprus/Greece, Cyprus/Lebanon, Yemen/Djibouti, Egypt/Saudi Arabia,
  Iran/Oman, Madagascar/Mozambique, Sri Lanka/India, Japan/South Korea, Japan/Russia, Japan/Taiwan, Taiwan/China,
  Taiwan/Philippines, Philippines/Malaysia, Philippines/Indonesia, Philippines/Vietnam, Australia/Indonesia,
  Australia/Papua New Guinea, Australia/Timor-Leste, Australia/New Zealand, New Zealand/Fiji, Fiji/Vanuatu,
  Vanuatu/Solomon Islands, Solomon Islands/Papua New Guinea, United States/Russia, United States/Cuba,
  United States/Bahamas, Cuba/Bahamas, Cuba/Mexico, Cuba/Jamaica, Cuba/Haiti, Jamaica/Haiti, Brazil/Senegal,
  Dominican Republic/Puerto Rico, Puerto Rico/Trinidad and Tobago, Trinidad and Tobago/Venezuela`,
  "/",
);

const miller = (longitude, latitude) => [longitude, 1.25 * Math.log(Math.tan(Math.PI / 4 + 0.4 * latitude))];
const projection = geoProjection(miller).rotate([-11, 0]).scale(1600).translate([5027, 3300]).precision(0);
const shapeOf = (polygons) => merge(atlas, polygons);

const polygons = atlas.objects.countries.geometries
  .filter((country) => !LEFT_OUT.includes(country.properties.name))
  .flatMap(({ type, arcs, properties }) =>
    (type === "Polygon" ? [arcs] : arcs).map((rings) => {
      const polygon = { type: "Polygon", arcs: rings };
      const [longitude, latitude] = geoCentroid(shapeOf([polygon]));
      const crimea = Math.hypot(longitude - 34.3, latitude - 45.3) < 1;
      const name = crimea ? "Ukraine" : (NAMES.get(properties.name) ?? properties.name);
      // French Guiana would make Brazil a neighbour of armies standing in Paris.
      return { ...polygon, name, overseas: name === "France" && longitude < -30 };
    }),
  );
const names = [...new Set(polygons.map((polygon) => polygon.name))].sort();
const mainland = polygons.filter((polygon) => !polygon.overseas);
const borders = neighbors(mainland).flatMap((others, i) => others.map((j) => [mainland[i].name, mainland[j].name]));
const links = [...borders, ...SEA_LINKS, ...SEA_LINKS.map(([a, b]) => [b, a])];

function outline(shape) {
  let path = "";
  let at = [0, 0];
  const step = (x, y) => {
    const from = at;
    at = [Math.round(x), Math.round(y)];
    return `${at[0] - from[0]} ${at[1] - from[1]} `;
  };
  geoPath(projection, {
    moveTo(x, y) {
      step(x, y);
      path += `M${at.join(" ")}l`;
    },
    lineTo(x, y) {
      path += step(x, y);
    },
    closePath() {
      path += "z";
    },
  })(shape);
  return path.replace(/ (?=[-z])/g, "");
}

const regions = names.map((name) => {
  const own = polygons.filter((polygon) => polygon.name === name);
  const largest = own.map((polygon) => shapeOf([polygon])).sort((a, b) => geoArea(b) - geoArea(a))[0];
  const neighbours = links.filter(([a, b]) => a === name && b !== name).map(([, b]) => names.indexOf(b));
  return {
    name,
    neighbours: [...new Set(neighbours)].sort((a, b) => a - b),
    centre: geoPath(projection).centroid(largest).map(Math.round),
    size: Math.round(Math.sqrt(geoPath(projection).area(largest))),
    path: outline(shapeOf(own)),
  };
});
console.log(`[\n${regions.map((region) => JSON.stringify(region)).join(",\n")}\n]`);
