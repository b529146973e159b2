// Follows the page: its theme, and how much room it gives us.
const NARROW_BELOW = 540;

function isDark() {
  return [document.body, document.documentElement].some(
    ({ dataset, classList }) =>
      dataset.jpThemeLight === "false" || dataset.theme === "dark" || classList.contains("dark") || classList.contains("vscode-dark"),
  );
}

export function watchSurroundings(root, onNarrow) {
  const followTheme = () => root.classList.toggle("koko-dark", isDark());
  const theme = new MutationObserver(followTheme);
  for (const node of [document.body, document.documentElement]) theme.observe(node, { attributes: true });
  followTheme();

  let narrow;
  const size = new ResizeObserver(() => {
    const width = root.clientWidth;
    if (width && narrow !== width < NARROW_BELOW) onNarrow((narrow = width < NARROW_BELOW));
  });
  size.observe(root);
  return () => [theme, size].forEach((observer) => observer.disconnect());
}
