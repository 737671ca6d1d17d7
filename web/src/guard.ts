// A classic script, which loads even where modules cannot, so that the page is never just blank.

addEventListener("load", () => {
  const notice = document.getElementById("unstarted");
  if (!notice) return; // the page's own script ran, and removed it
  notice.querySelector("button")?.addEventListener("click", () => location.reload());
  document.documentElement.dataset.state = "failed";
});
