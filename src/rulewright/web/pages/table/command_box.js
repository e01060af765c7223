// A line to type in, with its history. The server says what could complete it.
export default {
  template: `
    <form class="rw-command" @submit.prevent="enter">
      <div v-if="trouble || suggestions.length" class="rw-card">
        <div v-if="trouble" class="rw-problem" role="alert">{{ trouble }}</div>
        <div class="rw-chips">
          <button v-for="([name, line], place) in suggestions" type="button" class="rw-chip" tabindex="-1"
                  @mousedown.prevent @click="type(line)">{{ name }}<kbd v-if="!place" aria-hidden="true">Tab</kbd></button>
        </div>
      </div>
      <kbd aria-hidden="true">/</kbd>
      <input :value="text" :maxlength="longest" data-key="/" aria-label="Command" placeholder="Any command, such as: help"
             autocomplete="off" autocapitalize="off" spellcheck="false" enterkeyhint="send"
             @input="type($event.target.value)" @blur="close" @keydown.tab.exact="complete"
             @keydown.up.prevent="recall(-1)" @keydown.down.prevent="recall(1)">
    </form>`,
  props: { longest: Number, revision: Number },
  emits: ["typed", "entered"],
  data: () => ({ text: "", trouble: "", suggestions: [], history: [], recalled: 0 }),
  methods: {
    type(text) {
      this.close();
      this.text = text;
      if (text.trim()) this.$emit("typed", text);
    },
    suggest(start, suggestions) {
      if (start === this.text && !this.trouble) this.suggestions = suggestions;
    },
    complete(event) {
      if (!this.suggestions.length) return;
      event.preventDefault();
      this.type(this.suggestions[0][1]);
    },
    recall(step) {
      this.recalled = Math.min(Math.max(this.recalled + step, 0), this.history.length);
      this.close();
      this.text = this.history[this.recalled] ?? "";
    },
    enter() {
      if (!this.text.trim()) return;
      this.$emit("entered", [this.text, this.revision]);
      this.recalled = this.history.push(this.text);
      this.type("");
    },
    refuse(command, trouble) {
      this.text ||= command;
      this.trouble = trouble;
    },
    close() {
      [this.trouble, this.suggestions] = ["", []];
    },
  },
};
