// Searches of the whole page. A map can have thousands of elements, so each search is kept until the page changes.

// What a pseudo-class such as :checked matches can change without any mutation.
const VOLATILE = /:(?!has\(|is\(|not\(|nth-)/;

export default () => {
  const results = new Map();
  const observer = new MutationObserver(forget);

  function forget() {
    results.clear();
    observer.disconnect();
  }

  return {
    everywhere(css) {
      if (observer.takeRecords().length > 0) forget();
      if (results.has(css)) return results.get(css);
      const found = [...document.querySelectorAll(css)];
      if (VOLATILE.test(css)) return found;
      if (results.size === 0) observer.observe(document, { subtree: true, childList: true, attributes: true });
      results.set(css, found);
      return found;
    },
  };
};
