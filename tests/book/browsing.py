"""What the checks in a browser do to a page before they look at it."""

# Follow each formula outwards, through every box that clips it, to the edge of the screen.
MISFITS = """() => [...window.MathJax.startup?.document.math ?? []].flatMap(item => {
    const { math, typesetRoot } = item;
    const formula = typesetRoot.querySelector("mjx-math");
    let { left, right } = formula.getBoundingClientRect();
    let fate = right > left ? null : "cut";
    for (let box = typesetRoot; box && fate !== "cut"; box = box.parentElement) {
        const overflow = box.parentElement ? getComputedStyle(box).overflowX : "hidden";
        const edges = box.getBoundingClientRect();
        const [starts, ends] = [left > edges.left - 1.5, right < edges.right + 1.5];
        if (overflow === "visible" || (starts && ends)) continue;
        const signed = getComputedStyle(box, "::after").content.includes("→") && box.tabIndex === 0;
        fate = ["auto", "scroll"].includes(overflow) && signed && starts ? "scrolls" : "cut";
        ({ left, right } = edges);
    }
    return fate ? [{ fate, tex: math.replace(/\\s+/g, " ") }] : [];
})"""


def settle(page):
    """Wait for the formulas, their fonts, the page's observers and whatever slides or fades."""
    page.evaluate("""async () => {
        const frame = () => new Promise(requestAnimationFrame);
        await window.MathJax?.startup?.promise;
        await frame();
        await document.fonts.ready;
        document.getAnimations().forEach(animation => animation.finish());
        for (let i = 0; i < 3; i++) await frame();
    }""")


def unfold(page):
    page.evaluate("""() => {
        const all = selector => document.querySelectorAll(`article ${selector}`);
        all("details").forEach(fold => fold.open = true);
        all(".toggle-hidden > .admonition-title").forEach(title => title.click());
    }""")
    settle(page)
