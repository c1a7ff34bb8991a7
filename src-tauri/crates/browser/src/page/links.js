// Reads the links of a page that lists things.

const PLACEHOLDER = '[class*="skeleton" i], .animate-pulse:empty, [aria-busy="true"]';

export default (kit) => {
  const links = () => kit.everywhere("a[href]").filter((link) => link.origin === location.origin);
  const linked = (pattern) => [
    ...new Set(links().flatMap((link) => new RegExp(pattern).exec(link.pathname)?.[1] ?? [])),
  ];

  return {
    /** What the pattern's group matches in the paths of the site's own links, unless all of it is known. */
    linkedBesides(pattern, known) {
      const others = linked(pattern).filter((name) => !known.includes(name));
      return others.length > 0 && others;
    },

    /** Whether the page has words, and nothing that stands in for what is still to load. */
    filled: () =>
      kit.words(document.body ?? document.documentElement) !== "" && !kit.everywhere(PLACEHOLDER).some(kit.visible),
  };
};
