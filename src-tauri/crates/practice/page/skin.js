export const french = document.documentElement.dataset.skin === "French";

// Visible strings are translated only where the real site's French is known; the rest stays English there too.
const FRENCH = {
  "Play Now": "Jouer maintenant",
  "Play as": "Jouer en tant que",
  "Start Game": "Commencer la partie",
  Light: "Léger",
  "Enter your action...": "Entrez votre action...",
  "Your Submitted Actions": "Vos actions soumises",
  Chats: "Discussions",
  "Jump Forward": "Saut temporel",
  "To Next Major Event": "Événement majeur suivant",
  Timeline: "Chronologie",
  "Calculating consequences.": "Simulation des événements...",
  "Send message": "Envoyer le message",
  Close: "Fermer",
  Dismiss: "Ignorer",
  Open: "Ouvrir",
  region: "région",
};

export const t = (english) => (french && FRENCH[english]) || english;

/** Layout classes that only the plain skin has. */
export const layout = (classes) => (french ? ".colonne" : classes);
