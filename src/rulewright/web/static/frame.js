// What every page does in the browser.
window.rulewright = {
  restoreTheme() {
    const theme = localStorage.getItem("theme");
    if (theme) setDark(theme === "dark");
  },
  switchTheme() {
    localStorage.setItem("theme", Quasar.Dark.isActive ? "light" : "dark");
    this.restoreTheme();
  },
};

// The game master's key has gone into a cookie, and should not show on a shared screen.
if (location.pathname === "/" && location.search) history.replaceState(null, "", "/");

// Within .rw-once, the second click of a double click would land on whatever the first brought up.
addEventListener(
  "click",
  (event) => event.detail > 1 && event.target.closest(".rw-once") && event.stopPropagation(),
  true,
);
