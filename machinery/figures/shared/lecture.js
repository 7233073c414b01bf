// On the page of figures, each has a link to its picture, and can fill the screen.
// Needs: shared/elements
"use strict";

// This gives the way to point the link at new settings.
function handleLecture(stage, figure) {
  const { make, box, button } = handles;
  const MARGIN = 0.96;
  const link = make("a", {}, "Link to this picture");
  const enlarge = button("Full screen", () => stage.requestFullscreen());
  enlarge.hidden = !document.fullscreenEnabled;
  stage.after(box("lecture-tools", link, enlarge));

  function fitScreen() {
    figure.style.zoom = "";
    if (document.fullscreenElement !== stage) return;
    const across = stage.clientWidth / figure.offsetWidth;
    const down = stage.clientHeight / figure.offsetHeight;
    figure.style.zoom = Math.max(1, MARGIN * Math.min(across, down));
  }

  stage.addEventListener("fullscreenchange", fitScreen);
  addEventListener("resize", fitScreen);
  // A figure grows with its number of classes.
  for (const event of ["input", "click"]) stage.addEventListener(event, fitScreen);

  return (query) => link.setAttribute("href", `${query}#${stage.closest("section").id}`);
}
