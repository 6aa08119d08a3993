// Keeps the wall display or the players' view up to date. Written for the oldest browser that a television may have.
(function () {
  var lost = document.getElementById("lost");
  var search = document.getElementById("search");
  var arrange = search ? find : fit;
  var source, patience;

  function listen() {
    if (source) source.close();
    clearTimeout(patience);
    // A phone in a pocket holds no connection.
    if (document.hidden) return;
    source = new EventSource("now" + location.search);
    source.onmessage = function (event) {
      var parts = JSON.parse(event.data);
      for (var id in parts) document.getElementById(id)[id === "kind" ? "className" : "innerHTML"] = parts[id];
      if (search ? "bottom" in parts : "top" in parts) arrange();
      lost.hidden = true;
      giveUpAfter(6000);
    };
    source.onerror = function () {
      lost.hidden = false;
      giveUpAfter(1000);
    };
    giveUpAfter(6000);
  }

  function giveUpAfter(milliseconds) {
    clearTimeout(patience);
    patience = setTimeout(function () {
      lost.hidden = false;
      listen();
    }, milliseconds);
  }

  // Nobody can scroll a television, so a hand with many pots is drawn smaller.
  function fit() {
    var top = document.getElementById("top");
    top.style.fontSize = "";
    for (var size = 0.95; size > 0.3 && top.scrollHeight > top.clientHeight + 1; size -= 0.05) {
      top.style.fontSize = size + "rem";
    }
  }

  // Leaves only the seats and moves of the players whose names have these letters, whatever their accents.
  function find() {
    var wanted = search.offsetParent ? plain(search.value) : "";
    [].forEach.call(document.querySelectorAll(".table, .moves"), function (list) {
      var lines = [].filter.call(list.querySelectorAll("[data-name]"), function (line) {
        return !(line.hidden = wanted && plain(line.dataset.name).indexOf(wanted) < 0);
      });
      list.hidden = !lines.length;
    });
    var isMissing = wanted && !document.querySelector(".table:not([hidden])");
    document.getElementById("bottom").className = isMissing ? "missing" : wanted ? "found" : "";
  }

  function plain(name) {
    return name.normalize("NFD").replace(/[\u0300-\u036f]/g, "").trim().toLowerCase();
  }

  window.oninput = window.onresize = arrange;
  document.addEventListener("visibilitychange", listen);
  listen();
})();
