<!-- Follows a refusal for want of a release, on whatever page: it says what happens next, and lets an admin decide. -->
<script setup lang="ts">
import { useNotification } from 'naive-ui'
import { h, ref, watch } from 'vue'
import { useRouter } from 'vue-router'
import { user } from '@/api/login'
import { releasesAsked } from '@/api/release'
import { texts } from '@/language'
import ReleaseDialog from './ReleaseDialog.vue'
import { pendingReleases } from './releases'

const t = texts({
  title: ['This needs an admin’s approval', '此操作须经管理员审批'],
  wait: [
    'It would take something to a lower level. The admins have been asked, and you will be notified. Once they approve, do it again within a day.',
    '它会把内容带到更低的密级。已向管理员提交申请，审批结果会通知你。获批后，请在一天内重新操作。',
  ],
  decide: [
    'It would take something to a lower level. You can approve it yourself, and then do it again.',
    '它会把内容带到更低的密级。你可以自行审批，批准后再重新操作。',
  ],
  review: ['Review it now', '立即审批'],
  see: ['See my requests', '查看我的申请'],
})

const [router, popups, opened] = [useRouter(), useNotification(), ref<string>()]
let popup: { destroy(): void } | undefined

async function explain() {
  const mine = (await pendingReleases().catch(() => [])).filter(({ asked_by }) => asked_by.id === user.value?.id)
  const decidable = mine.find(({ can_decide }) => can_decide)
  function open() {
    popup?.destroy()
    // The refusal does not say which request it was.
    if (decidable && mine.length === 1) opened.value = decidable.id
    else void router.push('/releases')
  }
  popup?.destroy()
  popup = popups.warning({
    title: t.title,
    content: decidable ? t.decide : t.wait,
    duration: 30_000,
    keepAliveOnHover: true,
    action: () => h('button', { class: 'plain link', onClick: open }, decidable ? t.review : t.see),
  })
}
watch(releasesAsked, explain, { immediate: true })
</script>

<template>
  <ReleaseDialog v-if="opened" :id="opened" @close="opened = undefined" />
</template>
