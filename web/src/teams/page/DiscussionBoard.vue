<script setup lang="ts">
import { MessagesSquare, Trash2 } from '@lucide/vue'
import { NButton, NInput } from 'naive-ui'
import { ref, useTemplateRef, watch } from 'vue'
import { api } from '@/api'
import { user } from '@/api/login'
import EmptyState from '@/common/EmptyState.vue'
import { useFeedback } from '@/common/feedback'
import IconButton from '@/common/IconButton.vue'
import { usePages } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import PanelCard from '@/common/PanelCard.vue'
import SubmitForm from '@/common/SubmitForm.vue'
import { texts } from '@/language'
import { words } from '@/language/words'
import RelativeTime from '@/tasks/list/RelativeTime.vue'
import PersonAvatar from '../PersonAvatar.vue'
import type { Team } from '../teams'

const props = defineProps<{ team: Team; news: number }>()

const t = texts({
  title: ['Discussion', '讨论留言'],
  hint: ['Write to the team', '给团队留言'],
  send: ['Send', '发送'],
  none: ['Nobody has written yet', '还没有留言'],
  ask: ['Delete this message?', '删除这条留言？'],
})

const { attempt, confirm } = useFeedback()
const [text, form, list, path] = [ref(''), useTemplateRef('form'), useTemplateRef('list'), { id: props.team.id }]
const posts = usePages((query) => api.get('/teams/{id}/messages', { params: { path, query } }), {}, 30)
watch(() => props.news, posts.reload)

async function send() {
  const sent = text.value
  if (!sent.trim()) return
  await api.post('/teams/{id}/messages', { params: { path }, body: { text: sent } })
  // More may have been typed meanwhile.
  if (text.value.startsWith(sent)) text.value = text.value.slice(sent.length)
  await posts.reload()
  list.value?.scrollTo(0, 0)
}

async function remove(message: string, said: string) {
  if (!(await confirm(t.ask, said.slice(0, 200), words.delete))) return
  await attempt(() => api.delete('/teams/{id}/messages/{message}', { params: { path: { ...path, message } } }))
  await posts.reload()
}
</script>

<template>
  <PanelCard :title="t.title">
    <SubmitForm ref="form" :send="send">
      <template #actions="{ isBusy }">
        <div class="row box">
          <NInput
            v-model:value="text"
            type="textarea"
            :autosize="{ minRows: 1, maxRows: 8 }"
            :placeholder="t.hint"
            :input-props="{ 'aria-label': t.hint }"
            @keydown.enter.exact.prevent="form?.submit()"
          />
          <NButton type="primary" attr-type="submit" :disabled="!text.trim()" :loading="isBusy">{{ t.send }}</NButton>
        </div>
      </template>
    </SubmitForm>
    <div ref="list" class="posts" role="log">
      <LoadState :load="posts">
        <template #empty><EmptyState :icon="MessagesSquare" :title="t.none" /></template>
        <template #default="{ data }">
          <article v-for="post in data.items" :key="post.id" class="row">
            <PersonAvatar :person="post.author" />
            <div class="grow">
              <p class="row small">
                <strong class="clip">{{ post.author.name }}</strong>
                <RelativeTime class="muted" :at="post.created_at" />
              </p>
              <p class="text">{{ post.text }}</p>
            </div>
            <IconButton
              v-if="team.role === 'admin' || post.author.id === user?.id"
              class="muted"
              :icon="Trash2"
              :label="words.delete"
              @click="remove(post.id, post.text)"
            />
          </article>
        </template>
      </LoadState>
    </div>
  </PanelCard>
</template>

<style scoped>
.box {
  align-items: end;
}
.posts {
  max-height: 380px;
  overflow: auto;
}
article {
  gap: 10px;
  align-items: start;
  padding: 7px 0;
}
strong {
  font-weight: 600;
}
.text {
  white-space: pre-wrap;
  overflow-wrap: anywhere;
}
@media (hover: hover) {
  article:not(:hover, :focus-within) .icon-button {
    opacity: 0;
  }
}
</style>
