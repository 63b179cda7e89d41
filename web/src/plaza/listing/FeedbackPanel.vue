<script setup lang="ts">
import { Star } from '@lucide/vue'
import { NButton } from 'naive-ui'
import { ref } from 'vue'
import { api } from '@/api'
import { useFeedback } from '@/common/feedback'
import { formatRelative, formatTime } from '@/common/format'
import { usePages } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import PanelCard from '@/common/PanelCard.vue'
import SubmitForm from '@/common/SubmitForm.vue'
import TextField from '@/common/TextField.vue'
import { plural, texts } from '@/language'
import { at, plazaWords, type Listing } from '../plaza'
import StarScore from '../StarScore.vue'

const props = defineProps<{ listing: Listing }>()
const emit = defineEmits<{ rated: [] }>()

const t = texts({
  title: ['Rating and feedback', '评分与反馈'],
  yours: ['Your rating', '你的评分'],
  stars: (count: number) => [plural(count, 'star'), `${count} 星`],
  write: ['Feedback to its author', '给作者的反馈'],
  toAuthor: ['Only you and its author read it.', '只有你和作者能看到。'],
  toAdmins: ['Only you and this server’s admins read it.', '只有你和本服务器的管理员能看到。'],
  send: ['Send', '发送'],
  sent: ['Sent', '已发送'],
  none: ['Nobody has sent you feedback on it yet.', '还没有人给你反馈。'],
})

const { id } = props.listing
const [{ attempt, success }, text] = [useFeedback(), ref('')]
const load = usePages((query) => api.get('/templates/{id}/feedback', { params: { path: { id }, query } }), {}, 20)

/** The same star again takes the rating back. */
async function rate(chosen: number) {
  const stars = chosen === props.listing.my_rating ? null : chosen
  if (await attempt(() => api.put('/templates/{id}/rating', { ...at(id), body: { stars } }))) emit('rated')
}

async function send() {
  await api.post('/templates/{id}/feedback', { ...at(id), body: { text: text.value } })
  text.value = ''
  success(t.sent)
  await load.reload()
}
</script>

<template>
  <PanelCard :title="t.title">
    <template #aside><StarScore :listing="listing" class="muted" /></template>
    <SubmitForm v-if="!listing.is_mine && !listing.withdrawn" :send="send">
      <div class="row stars" role="group" :aria-label="t.yours">
        <span>{{ t.yours }}</span>
        <button
          v-for="stars in 5"
          :key="stars"
          type="button"
          class="plain faint"
          :class="{ lit: stars <= (listing.my_rating ?? 0) }"
          :aria-label="t.stars(stars)"
          :aria-pressed="stars === listing.my_rating"
          @click="rate(stars)"
        >
          <Star :size="20" :stroke-width="1.6" />
        </button>
      </div>
      <TextField v-model="text" :label="t.write" field="text" type="textarea" />
      <template #actions="{ isBusy }">
        <div class="row">
          <span class="grow small muted">{{ listing.is_shipped ? t.toAdmins : t.toAuthor }}</span>
          <NButton attr-type="submit" :loading="isBusy" :disabled="!text.trim()">{{ t.send }}</NButton>
        </div>
      </template>
    </SubmitForm>
    <LoadState :load="load">
      <template #default="{ data }">
        <article v-for="each in data.items" :key="each.id">
          <p class="row small muted">
            <span class="grow clip">{{ each.from }} · {{ plazaWords.version(each.version) }}</span>
            <time :datetime="each.created_at" :title="formatTime(each.created_at)">{{
              formatRelative(each.created_at)
            }}</time>
          </p>
          <p>{{ each.text }}</p>
        </article>
      </template>
      <template #empty
        ><p v-if="listing.is_mine" class="muted">{{ t.none }}</p></template
      >
    </LoadState>
  </PanelCard>
</template>

<style scoped>
.stars {
  gap: 0;
}
.stars > span {
  margin-right: 10px;
  font-size: 13px;
  font-weight: 500;
}
.stars > button {
  display: flex;
  padding: 2px;
  color: var(--faint);
}
.stars > :is(.lit, button:hover) {
  color: var(--warn);
}
.lit > .lucide {
  fill: currentColor;
}
article {
  padding-top: 10px;
  border-top: 1px solid var(--line);
  white-space: pre-line;
  overflow-wrap: anywhere;
}
</style>
