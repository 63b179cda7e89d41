<script setup lang="ts">
import { formatTime } from '@/common/format'
import PanelCard from '@/common/PanelCard.vue'
import ToneTag from '@/common/ToneTag.vue'
import { texts } from '@/language'
import { translate } from '@/language/server'
import { statusNames } from '@/language/words'
import { useActivity } from './activity'

const props = defineProps<{ host: string }>()

const t = texts({
  title: ['What tasks run here', '任务在此执行的命令'],
  none: [
    'Commands appear here with their output as tasks run them. Each run’s log keeps the record.',
    '任务执行命令时，命令和输出会实时显示在这里。历史记录请查看各次执行的日志。',
  ],
  run: ['The run', '查看执行'],
  earlier: ['An earlier command', '较早的命令'],
  exit: (code: number) => [`Exit code ${code}`, `退出码 ${code}`],
  stopped: ['Stopped', '已中止'],
  cut: ['Earlier lines are in the run’s log.', '更早的输出见该次执行的日志。'],
})

const commands = useActivity(props.host)
</script>

<template>
  <PanelCard :title="t.title">
    <p v-if="!commands.length" class="muted">{{ t.none }}</p>
    <article v-for="{ id, start, end, lines, isCut } in commands" :key="id">
      <header class="row">
        <template v-if="start">
          <RouterLink class="clip" :to="`/runs/${start.run}`">{{ start.task ?? t.run }}</RouterLink>
          <span class="small muted grow">{{ formatTime(start.at) }}</span>
        </template>
        <span v-else class="muted grow">{{ t.earlier }}</span>
        <ToneTag v-if="!end" tone="accent">{{ statusNames.running }}</ToneTag>
        <ToneTag v-else-if="end.exit_code == null" tone="idle">{{ t.stopped }}</ToneTag>
        <ToneTag v-else :tone="end.exit_code ? 'warn' : 'good'">{{ t.exit(end.exit_code) }}</ToneTag>
      </header>
      <pre v-if="start" class="command" tabindex="0">{{ start.command }}</pre>
      <div v-if="lines.length" class="output" tabindex="0">
        <pre>{{
          lines
            .slice(0, -1)
            .concat(translate(lines.at(-1)!))
            .join('\n')
        }}</pre>
        <p v-if="isCut" class="small muted">{{ t.cut }}</p>
      </div>
    </article>
  </PanelCard>
</template>

<style scoped>
article {
  overflow: hidden;
  border: 1px solid var(--line);
  border-radius: 6px;
}
header,
.command,
.output {
  padding: 6px 10px;
}
.command,
.output {
  max-height: 16em;
  overflow: auto;
  border-top: 1px solid var(--line);
  background: var(--sunken);
}
.command {
  color: var(--accent);
}
/* Reversed, so that it stays scrolled to the newest line. */
.output {
  display: flex;
  flex-direction: column-reverse;
}
</style>
